// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes a table that only an unlaunched kernel reads.
__constant__ int roots[10000];
__global__ void read_roots(int *p) { *p = roots[*p]; }
void run_roots(int *p) { read_roots<<<1, 1>>>(p); }
