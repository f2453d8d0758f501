// build: nvcc -std=c++17 -rdc=true
// about: The declaration has another specifier than the definition.
extern __constant__ int counts[8]; // expect: error mismatched-device-variable
__global__ void read_counts(int *p) { *p = counts[*p]; }
void run_counts(int *p) { read_counts<<<1, 1>>>(p); }
