// build: nvcc -std=c++17 -rdc=true -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// about: Only the link for sm_75 has both.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 800
__device__ int sum(int v) { return v; }
#endif
