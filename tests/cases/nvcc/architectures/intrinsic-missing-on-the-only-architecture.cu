// build: nvcc -std=c++17 -arch=sm_80
// about: vector atomics exist from sm_90 on
__global__ void splat(float2 *out) { atomicAdd(out, make_float2(1, 2)); } // expect: error unavailable-on-target
