// build: nvcc -std=c++17
// about: In the faulty twin, a __grid_constant__ parameter is not const. Here it is.
__global__ void step(__grid_constant__ const int n, int *v) { *v = n; }
