// build: nvcc -std=c++17 -rdc=true
// about: The files share 64 KiB, and a variable that only host code names counts too.
__constant__ int roots[10000]; // expect: error too-much-static-memory
__global__ void read_roots(int *p) { *p = roots[*p]; }
void run_roots(int *p) { read_roots<<<1, 1>>>(p); }
