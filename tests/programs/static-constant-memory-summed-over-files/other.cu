// build: nvcc -std=c++17 -rdc=true
// about: Each file has its own copy of a static table.
static __constant__ int roots[9000];
__global__ void read_roots(int *p) { *p = roots[*p]; }
void run_roots(int *p) { read_roots<<<1, 1>>>(p); }
