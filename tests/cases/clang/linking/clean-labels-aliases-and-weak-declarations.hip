// build: hipcc -std=c++20 --offload-arch=gfx90a
// about: None of these needs a definition under its own name.
#include <hip/hip_runtime.h>

typedef int int4_t __attribute__((ext_vector_type(4)));
__device__ float buffer_load(int4_t, int, int, int) __asm("llvm.amdgcn.raw.buffer.load.f32");
extern "C" __device__ int plain(int v) { return v; }
extern "C" __device__ int other_name(int) __attribute__((alias("plain")));
[[gnu::weak]] __device__ int hook(int);
__global__ void load(int4_t buffer, float *out) { *out = buffer_load(buffer, 0, 0, 0) + other_name(1) + hook(2); }
