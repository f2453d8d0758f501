// build: nvcc -std=c++17
// about: The built-in variables are read in the device's branch only.
__host__ __device__ inline int slot() {
#ifdef __CUDA_ARCH__
  return blockIdx.x * blockDim.x + threadIdx.x;
#else
  return 0;
#endif
}
__global__ void stamp(int* out) { *out = slot(); }
int host_slot() { return slot(); }
