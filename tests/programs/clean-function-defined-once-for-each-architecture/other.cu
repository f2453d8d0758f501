// build: nvcc -std=c++17 -rdc=true -gencode arch=compute_75,code=sm_75 -gencode arch=compute_80,code=sm_80
// about: Each link has one definition.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
__device__ int lanes() { return 32; }
#endif
