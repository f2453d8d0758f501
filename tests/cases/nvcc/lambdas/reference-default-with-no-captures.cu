// build: nvcc -std=c++17 --extended-lambda
// about: [&] is an error even if it captures nothing.
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run() {
  each<<<1, 32>>>([&] __device__ (int) {});  // expect: error reference-capture
}
