// build: nvcc -std=c++17 -arch=sm_90
// about: A constant is chosen by __CUDA_ARCH__, so the host launches with one value and the kernel computes with the other.
#if __CUDA_ARCH__ >= 800 // allow
const int block_size = 256; // allow
#else
const int block_size = 128; // allow
#endif
__global__ void mark(int* cells) { cells[blockIdx.x * block_size + threadIdx.x] = 1; } // allow

int main() {
  int *cells, seen = 0;
  cudaMalloc(&cells, 1024 * sizeof(int));
  cudaMemset(cells, 0, 1024 * sizeof(int));
  mark<<<512 / block_size, block_size>>>(cells); // expect: hazard constant-differs-by-pass
  return cudaMemcpy(&seen, cells + 200, sizeof seen, cudaMemcpyDeviceToHost) != cudaSuccess || seen != 1;
}
