// build: nvcc -std=c++17
// about: A scalar __constant__ cannot be assigned on the host either.
__constant__ float gravity;
void configure() {
  gravity = 9.81f;  // expect: error write-to-constant-memory
}
