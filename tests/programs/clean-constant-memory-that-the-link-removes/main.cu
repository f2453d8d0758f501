// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes a table that only an unlaunched kernel reads.
__constant__ int spare[10000];
__global__ void read_spare(int *p) { *p = spare[*p]; }
