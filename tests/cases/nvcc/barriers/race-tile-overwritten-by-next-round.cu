// build: nvcc -std=c++17 -arch=sm_90
// about: the next round overwrites the tile while others still read it
__global__ void work(int *cells) {
    __shared__ int tile[256];
    int me = threadIdx.x;
    int sum = 0;
    for (int round = 0; round < 4; ++round) {
        tile[me] = cells[round * 256 + me]; // expect: hazard shared-memory-race
        __syncthreads();
        for (int k = 0; k < 256; ++k) sum += tile[k]; // allow
    }
    cells[me] = sum;
}
int main() {
    int *cells;
    cudaMalloc(&cells, 4096);
    cudaMemset(cells, 0, 4096);
    work<<<1, 256>>>(cells);
    return cudaDeviceSynchronize() != cudaSuccess;
}
