// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: Function templates may be overloaded on space.
#include <cuda_runtime.h>
void host_store(int* at, int v);
template <class T> __host__ void publish(T* at, T v) { host_store(at, v); }
template <class T> __device__ void publish(T* at, T v) { *at = v + threadIdx.x; }
template <class T> __host__ __device__ void reset(T* at) { publish(at, T(0)); }
__global__ void clear(int* v) { reset(v); }
void clear_on_host(int* v) { reset(v); }
