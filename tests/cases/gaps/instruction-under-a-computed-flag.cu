// build: nvcc -std=c++17 -arch=sm_75
// about: A condition that becomes a constant is not evaluated unless it only tests a parameter for zero.
__device__ void wait(int mode) { if (mode == 2) asm volatile("cp.async.wait_all;"); } // gap: missed error
__global__ void copy() { wait(2); }
