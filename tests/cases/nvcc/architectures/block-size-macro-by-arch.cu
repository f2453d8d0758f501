// build: nvcc -std=c++17 -arch=sm_80
// about: A macro has one value in the kernel and another at its launch.
#if __CUDA_ARCH__ >= 800
#define BLOCK 256
#else
#define BLOCK 128
#endif
__global__ void mark(int *cells) { cells[blockIdx.x * BLOCK + threadIdx.x] = 1; }
void run(int *cells) { mark<<<4, BLOCK>>>(cells); } // expect: hazard constant-differs-by-pass
