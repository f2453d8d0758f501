// build: nvcc -std=c++17 -rdc=true -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// about: The link for sm_75 lacks it.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
__device__ int lanes() { return 32; }
#endif
