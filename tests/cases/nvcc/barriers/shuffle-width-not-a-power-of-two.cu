// build: nvcc -std=c++17 -arch=sm_90
// about: a shuffle's width must be a power of two
__global__ void work(int *cells) {
    cells[threadIdx.x] = __shfl_down_sync(0xffffffff, cells[threadIdx.x], 1, 24); // expect: hazard invalid-shuffle-width
}
