// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A __grid_constant__ parameter is not const.
__global__ void step(__attribute__((grid_constant)) int n, int *v) { *v = n; }  // expect: error invalid-kernel-declaration
