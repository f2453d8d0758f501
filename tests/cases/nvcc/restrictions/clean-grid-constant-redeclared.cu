// build: nvcc -std=c++17
// about: In the faulty twin, only one of a kernel's declarations says __grid_constant__. Here both do.
__global__ void step(__grid_constant__ const int n, int *v);
__global__ void step(__grid_constant__ const int n, int *v) { *v = n; }
