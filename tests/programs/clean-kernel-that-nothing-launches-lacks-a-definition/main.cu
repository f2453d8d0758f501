// build: nvcc -std=c++17 -rdc=true
// about: nvlink removes a kernel that no host code names before it resolves symbols.
__device__ int shade(int);
__global__ void spare(int *p) { *p = shade(1); }
__global__ void clear(int *p) { *p = 0; }
int main() { clear<<<1, 1>>>(nullptr); }
