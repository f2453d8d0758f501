// build: nvcc -std=c++17 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
// about: The file's own atomicAdd for float2 clashes with the one that sm_90 has.
__device__ inline float2 atomicAdd(float2* to, float2 v) { // expect: error unavailable-on-target
  return {atomicAdd(&to->x, v.x), atomicAdd(&to->y, v.y)};
}
__global__ void deposit(float2* total, float2 share) { atomicAdd(total, share); }
