// build: nvcc -std=c++17 -arch=sm_90
// about: the grid and the block stand in each other's place
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    int count = 1 << 20, threads = 256;
    int blocks = (count + threads - 1) / threads;
    fill<<<threads, blocks>>>(cells); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
