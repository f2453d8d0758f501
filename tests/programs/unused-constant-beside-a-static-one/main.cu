// build: nvcc -std=c++17 -rdc=true
// about: nvlink cannot remove an unused table if a static one is in use.
static __constant__ int sines[10000]; // expect: error too-much-static-memory
__global__ void read_sines(int *p) { *p = sines[*p]; }
void run_sines(int *p) { read_sines<<<1, 1>>>(p); }
