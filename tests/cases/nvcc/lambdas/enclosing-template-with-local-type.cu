// build: nvcc -std=c++17 --extended-lambda
// about: The enclosing template is instantiated with a function-local type.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
template <class Tag> void clear(float* cells) {  // allow
  each<<<1, 32>>>([=] __device__ (int i) { cells[i] = 0; });  // expect: error extended-lambda-restriction
}
void run(float* cells) {
  struct Scratch {};
  clear<Scratch>(cells);  // allow
}
