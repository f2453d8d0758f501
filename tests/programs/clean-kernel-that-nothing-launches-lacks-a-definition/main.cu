// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes a kernel that no host code names before it resolves symbols.
__device__ int shade(int);
__global__ void spare(int *p) { *p = shade(1); }
int main() {}
