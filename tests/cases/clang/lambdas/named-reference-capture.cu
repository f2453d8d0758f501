// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: One named capture is by reference, and a kernel runs the lambda.
#include <cuda_runtime.h>
template <class Body> __global__ void each(Body body) { body(threadIdx.x); }
void run(float* cells, float scale) {
  each<<<1, 32>>>([cells, &scale] __device__ (int i) { cells[i] *= scale; });  // expect: error reference-capture
}
