// A constant is computed once in each pass. The host launches blocks of 128 threads, the kernel steps by 256,
// and half of the array is never written.
#include <cstdio>
#include <cuda_runtime.h>

__host__ __device__ constexpr int best_block_size() {
#if __CUDA_ARCH__ >= 700
    return 256;
#else
    return 128;
#endif
}

constexpr int block_size = best_block_size();

__global__ void mark(int *cells, int count) {
    int i = blockIdx.x * block_size + threadIdx.x;
    if (i < count) cells[i] = 1;
}

int main() {
    const int count = 1024;
    int *cells, marked = 0;
    if (cudaMallocManaged(&cells, count * sizeof(int)) != cudaSuccess) return 1;
    cudaMemset(cells, 0, count * sizeof(int));
    mark<<<count / block_size, block_size>>>(cells, count);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < count; i++) marked += cells[i];
    std::printf("expected %d, got %d\n", count, marked);
    cudaFree(cells);
}
