// build: nvcc -std=c++17 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90
// about: the warp reduction exists from sm_80 on
__global__ void sum(int *out) { *out = __reduce_add_sync(~0u, *out); } // expect: error unavailable-on-target
