// build: nvcc -std=c++17 -arch=sm_90
// about: a division rounds the grid down to nothing
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    const int count = 100;
    fill<<<count / 256, 256>>>(cells); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
