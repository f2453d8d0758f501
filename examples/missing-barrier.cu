// The loop has a barrier after its writes, and none after its reads. So a fast warp refills the tile while a slow one
// still sums it. Hover on the barrier to see who reaches it, and on <<< to see the launch's shape.
#include <cstdio>
#include <cuda_runtime.h>

__global__ void sum_tiles(int *sums, int rounds) {
    __shared__ int tile[1024];
    int sum = 0;
    for (int round = 0; round < rounds; round++) {
        tile[threadIdx.x] = round;
        __syncthreads();
        for (int at = 0; at < 1024; at++) sum += tile[at];
    }
    sums[threadIdx.x] = sum;
}

int main() {
    int *on_gpu, sums[1024], wrong = 0;
    if (cudaMalloc(&on_gpu, sizeof sums) != cudaSuccess) return 1;
    sum_tiles<<<1, 1024>>>(on_gpu, 100);
    cudaMemcpy(sums, on_gpu, sizeof sums, cudaMemcpyDeviceToHost);
    for (int sum : sums) wrong += sum != 1024 * 4950;
    std::printf("expected no wrong sum, got %d\n", wrong);
    cudaFree(on_gpu);
}
