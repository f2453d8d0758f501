// build: nvcc -std=c++17 -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90
// about: A macro gives a kernel __cluster_dims__ only for the GPUs that have clusters.
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
#define CLUSTERED __cluster_dims__(2, 1, 1)
#else
#define CLUSTERED
#endif
__global__ void CLUSTERED pair(int *out) { *out = 1; }
