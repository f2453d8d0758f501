// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: In the faulty twin, a __grid_constant__ parameter is not const. Here it is.
__global__ void step(__attribute__((grid_constant)) const int n, int *v) { *v = n; }
