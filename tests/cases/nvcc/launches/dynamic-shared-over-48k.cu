// build: nvcc -std=c++17 -arch=sm_90
// about: more than 48 KiB of dynamic shared memory need the kernel's attribute
__global__ void stage(int *cells) {
    extern __shared__ int tile[];
    tile[threadIdx.x * 64] = cells[threadIdx.x];
    __syncthreads();
    cells[threadIdx.x] = tile[(blockDim.x - 1 - threadIdx.x) * 64];
}
int main() {
    int *cells;
    cudaMalloc(&cells, 1 << 20);
    stage<<<1, 128, 64 * 1024>>>(cells); // expect: hazard failing-launch
    return cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess;
}
