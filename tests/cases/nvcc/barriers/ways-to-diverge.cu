// build: nvcc -std=c++17 -arch=sm_90
// about: threads part at a loop's end, a jump, a switch or the grid's last block
__global__ void uneven_loop(int *cells) {
    __shared__ int tile[256];
    for (int at = threadIdx.x; at < 300; at += 256) {
        tile[threadIdx.x] = cells[at];
        __syncthreads(); // expect: hazard divergent-barrier
    }
    cells[threadIdx.x] = tile[0];
}
__global__ void skips_a_round(int *cells) {
    for (int round = 0; round < 4; round++) {
        if (threadIdx.x % 4 == round) continue;
        cells[threadIdx.x]++;
        __syncthreads(); // expect: hazard divergent-barrier
    }
    __syncthreads();
}
__device__ void meet_if_first(int me) {
    if (me >= 32) return;
    __syncthreads(); // expect: hazard divergent-barrier
}
__global__ void returns_from_a_helper(int *cells) {
    meet_if_first(threadIdx.x);
    __syncthreads();
}
__global__ void last_block(int *cells, int count) {
    if (blockIdx.x * blockDim.x + threadIdx.x < count) __syncthreads(); // expect: hazard divergent-barrier
    __syncthreads();
}
void start(int *cells) { last_block<<<4, 256>>>(cells, 1000); }
__device__ int total(int value, int width) { return __shfl_xor_sync(0xffffffff, value, 1, width); }
__global__ void odd_lanes(int *cells) {
    if (threadIdx.x & 1) cells[threadIdx.x] = total(1, 32); // expect: hazard divergent-barrier
    __syncwarp();
    cells[threadIdx.x] += total(1, 12); // expect: hazard invalid-shuffle-width
}
__global__ void scan(int *cells) {
    int value = cells[threadIdx.x];
    if (threadIdx.x % 32 >= 1) value += __shfl_up_sync(0xffffffff, value, 1); // expect: hazard divergent-barrier
    cells[threadIdx.x] = value;
}
__global__ void wide(int *cells) { *cells = __shfl_down_sync(0xffffffff, 1, 32, 64); } // expect: hazard invalid-shuffle-width
