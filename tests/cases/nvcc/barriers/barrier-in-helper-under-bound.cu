// build: nvcc -std=c++17 -arch=sm_90
// about: a helper with a barrier is called only by the threads in range
__device__ int neighbour(int *tile, int mine) {
    tile[threadIdx.x] = mine;
    __syncthreads(); // allow
    return tile[threadIdx.x ^ 32];
}
__global__ void work(int *cells, int count) {
    __shared__ int tile[256];
    int at = blockIdx.x * blockDim.x + threadIdx.x, seen = 0;
    if (at < count) seen = neighbour(tile, cells[at]); // expect: hazard divergent-barrier
    __syncthreads();
    if (at < count) cells[at] = seen;
}
