// build: nvcc -std=c++17 -rdc=true
// about: nvlink compares the sizes, also for a kernel that it goes on to remove.
extern __device__ int counts[4]; // expect: error mismatched-device-variable
__global__ void unused(int *p) { *p = counts[*p]; }
