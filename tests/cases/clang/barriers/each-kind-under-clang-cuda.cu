// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: clang's built-in variables and launch bounds are read as nvcc's are
__global__ void __launch_bounds__(256) reverse(int *cells) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    cells[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x]; // expect: hazard shared-memory-race
}
int run() {
    int *cells;
    cudaMallocManaged(&cells, 4096);
    reverse<<<1, 512>>>(cells); // expect: hazard failing-launch
    return *cells; // expect: hazard missing-wait
}
