// build: nvcc -std=c++17 -rdc=true
// about: One has no bound, and device code does not use the other.
extern __device__ int counts[];
extern __device__ double total;
__global__ void read_counts(int *p) { *p = counts[*p]; }
void run_counts(int *p) { read_counts<<<1, 1>>>(p); }
