// build: nvcc -std=c++17
// about: With no -arch the target is sm_75, which lacks __reduce_add_sync.
__global__ void warp_total(unsigned* v) { v[threadIdx.x] = __reduce_add_sync(~0u, v[threadIdx.x]); } // expect: error unavailable-on-target
