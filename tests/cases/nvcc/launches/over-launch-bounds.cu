// build: nvcc -std=c++17 -arch=sm_90
// about: a block is larger than the kernel's __launch_bounds__
template <int Threads> __global__ void __launch_bounds__(Threads) fill(int *cells) { cells[threadIdx.x] = 1; }
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    fill<128><<<1, 256>>>(cells); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
