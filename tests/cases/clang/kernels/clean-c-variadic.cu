// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: clang accepts a kernel with an ellipsis, which nvcc rejects.
#include <cuda_runtime.h>
__global__ void total(int count, ...) {}
