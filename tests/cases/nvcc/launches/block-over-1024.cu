// build: nvcc -std=c++17 -arch=sm_90
// about: a block has more threads than any GPU allows
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    fill<<<1, 2048>>>(cells); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
