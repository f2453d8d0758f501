// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A kernel reaches a host call through two inline functions.
#include <cuda_runtime.h>
void log_value(float v);
struct Probe {
  __host__ __device__ float traced(float v) const {
    log_value(v);  // expect: error host-call-in-device-code
    return v;
  }
};
__host__ __device__ inline float doubled(float v) { return 2 * Probe{}.traced(v); }  // allow
__global__ void scale(float* v) { *v = doubled(*v); }  // allow
