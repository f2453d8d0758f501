// build: nvcc -std=c++17
// about: the kernel that uses the memory
__global__ void clear(float *cells) { cells[threadIdx.x] = 0; }
