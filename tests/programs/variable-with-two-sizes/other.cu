// build: nvcc -std=c++17 -rdc=true
// about: nvlink compares the sizes, also for a kernel that it goes on to remove.
__device__ int counts[8];
__global__ void read_counts(int *p) { *p = counts[*p]; }
void run_counts(int *p) { read_counts<<<1, 1>>>(p); }
