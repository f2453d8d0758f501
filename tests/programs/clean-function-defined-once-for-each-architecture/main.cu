// build: nvcc -std=c++17 -rdc=true -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// about: Each link has one definition.
__device__ int lanes();
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
__device__ int lanes() { return 16; }
#endif
__global__ void count(int *p) { *p = lanes(); }
