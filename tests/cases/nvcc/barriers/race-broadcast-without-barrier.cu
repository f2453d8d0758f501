// build: nvcc -std=c++17 -arch=sm_90
// about: one thread writes a shared value, and all read it at once
__global__ void work(int *cells) {
    __shared__ int scale;
    if (threadIdx.x == 0) scale = cells[512]; // allow
    cells[threadIdx.x] *= scale; // expect: hazard shared-memory-race
}
int main() {
    int *cells;
    cudaMalloc(&cells, 4096);
    cudaMemset(cells, 0, 4096);
    work<<<1, 256>>>(cells);
    return cudaDeviceSynchronize() != cudaSuccess;
}
