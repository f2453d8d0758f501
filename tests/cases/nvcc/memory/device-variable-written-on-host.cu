// build: nvcc -std=c++17
// about: The host assigns to a __device__ variable.
__device__ int hits;
void reset() {
  hits = 0;  // expect: warning device-variable-in-host-code
}
