// build: nvcc -std=c++17 -arch=sm_75 -G
// about: With -G nothing removes the branch.
__device__ __forceinline__ void wait(bool is_async) { if (is_async) asm volatile("cp.async.wait_all;"); } // expect: error unavailable-on-target
__global__ void copy() { wait(false); }
