// build: nvcc -std=c++17
// about: The host pass does not check what a device function calls.
int host_fallback(int v);
__device__ int reversed(int v) {
#ifdef __CUDA_ARCH__
  return -v;
#else
  return host_fallback(v);
#endif
}
__global__ void flip(int* v) { *v = reversed(*v); }
