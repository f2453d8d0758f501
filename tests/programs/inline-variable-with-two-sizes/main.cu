// build: nvcc -std=c++17 -rdc=true
// about: Both files define it.
inline __device__ int counts[4];
__global__ void read_counts(int *p) { *p = counts[*p]; }
void run_counts(int *p) { read_counts<<<1, 1>>>(p); }
