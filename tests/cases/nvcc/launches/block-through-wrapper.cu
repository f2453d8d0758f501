// build: nvcc -std=c++17 -arch=sm_90
// about: a wrapper passes its caller's constant on as the block
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
void start(int *cells, int threads) { fill<<<1, threads>>>(cells); }
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    start(cells, 1536); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
