// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes an unused static table if those in use have external linkage.
__constant__ int sines[10000];
__global__ void read_sines(int *p) { *p = sines[*p]; }
void run_sines(int *p) { read_sines<<<1, 1>>>(p); }
