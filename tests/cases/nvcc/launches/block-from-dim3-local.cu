// build: nvcc -std=c++17 -arch=sm_90
// about: the product of a dim3 that was set earlier is too large
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    dim3 block(64, 16);
    block.y = 32;
    fill<<<1, block>>>(cells); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
