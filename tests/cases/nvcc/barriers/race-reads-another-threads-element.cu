// build: nvcc -std=c++17 -arch=sm_90
// about: no barrier stands between the writes and the reads
__global__ void work(int *cells) {
    __shared__ int tile[256];
    int me = threadIdx.x;
    tile[me] = cells[me]; // allow
    cells[me] = tile[255 - me]; // expect: hazard shared-memory-race
}
int main() {
    int *cells;
    cudaMalloc(&cells, 4096);
    cudaMemset(cells, 0, 4096);
    work<<<1, 256>>>(cells);
    return cudaDeviceSynchronize() != cudaSuccess;
}
