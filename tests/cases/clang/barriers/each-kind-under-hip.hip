// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: under HIP a warp has 64 lanes, and the limits of a launch are AMD's
#include <hip/hip_runtime.h>
__global__ void reverse(int *cells) {
    __shared__ int tile[256];
    tile[hipThreadIdx_x] = cells[threadIdx.x];
    cells[threadIdx.x] = tile[255 - threadIdx.x]; // expect: hazard shared-memory-race
}
__global__ void in_one_wavefront(int *cells) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    cells[threadIdx.x] = tile[threadIdx.x ^ 32];
    __syncthreads();
}
__global__ void __launch_bounds__(128) halves(int *cells) {
    if (threadIdx.x < blockDim.x / 2) __syncthreads(); // expect: hazard divergent-barrier
    __syncthreads();
    unsigned long long votes = __ballot(cells[threadIdx.x]);
    unsigned low = votes, high = votes >> 32, first = __ballot(threadIdx.x % warpSize < 32);
    cells[threadIdx.x] = __popc(low) + __popc(high) + __popc(first);
}
__global__ void rank(int *cells) {
    cells[__popc(__ballot(cells[threadIdx.x]) & ((1ull << threadIdx.x % 64) - 1))] = 1; // expect: hazard truncated-ballot
}
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
int run() {
    int *cells;
    (void)hipMallocManaged(&cells, 4096);
    hipLaunchKernelGGL(halves, dim3(1), dim3(256), 0, 0, cells); // expect: hazard failing-launch
    fill<<<dim3(1, 70000), dim3(1, 1, 128), 65536>>>(cells);
    fill<<<1, 64, 65540>>>(cells); // expect: hazard failing-launch
    (void)hipDeviceSynchronize();
    fill<<<1, 64>>>(cells);
    return *cells; // expect: hazard missing-wait
}
