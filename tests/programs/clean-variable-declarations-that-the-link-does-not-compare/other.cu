// build: nvcc -std=c++17 -rdc=true
// about: One has no bound, and device code does not use the other.
__device__ int counts[8];
__device__ float total;
