// build: nvcc -std=c++17 -arch=sm_90
// about: a kernel uses dynamic shared memory, and its launch gives it none
__global__ void stage(int *cells) {
    extern __shared__ int tile[];
    tile[threadIdx.x * 64] = cells[threadIdx.x];
    __syncthreads();
    cells[threadIdx.x] = tile[(blockDim.x - 1 - threadIdx.x) * 64];
}
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    stage<<<1, 128>>>(cells); // expect: hazard too-little-shared-memory
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
