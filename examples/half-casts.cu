// Nothing is wrong here. Hover on each static_cast to see the intrinsic behind it and how it rounds:
// to nearest even on the way to half, and toward zero on the way to int.
#include <cstdio>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

__global__ void quantize(float value, int *level, float *kept) {
    __half stored = static_cast<__half>(value);
    *level = static_cast<int>(stored);
    *kept = static_cast<float>(stored);
}

int main() {
    int *level;
    float *kept;
    if (cudaMallocManaged(&level, sizeof(int)) != cudaSuccess) return 1;
    if (cudaMallocManaged(&kept, sizeof(float)) != cudaSuccess) return 1;
    quantize<<<1, 1>>>(2.9f, level, kept);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("2.9 is stored as %.6f, and its level is %d\n", *kept, *level);
    cudaFree(level);
    cudaFree(kept);
}
