// build: nvcc -std=c++17 -arch=sm_90
// about: a shuffle names the whole warp, and half of it is elsewhere
__global__ void work(int *cells) {
    int value = cells[threadIdx.x];
    if (threadIdx.x % 32 < 16) value += __shfl_down_sync(0xffffffff, value, 8); // expect: hazard divergent-barrier
    __syncthreads();
    cells[threadIdx.x] = value;
}
