// build: nvcc -std=c++17 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
// about: Kernels have __cluster_dims__, which came with sm_90, and the build also targets an older GPU.
__global__ void __cluster_dims__(2, 1, 1) pair(int *out) { *out = 1; }  // expect: error unavailable-on-target
template <class T> __global__ void __cluster_dims__(4, 1, 1) quad(T *out) { *out = 1; }  // expect: error unavailable-on-target
void run(int *out) { quad<<<4, 1>>>(out); }
