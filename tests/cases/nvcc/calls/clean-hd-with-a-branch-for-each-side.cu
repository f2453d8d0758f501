// build: nvcc -std=c++17
// about: Each side's calls sit in its own branch of a __CUDA_ARCH__ test.
int host_fetch_add(int* counter, int amount);
__host__ __device__ inline int fetch_add(int* counter, int amount) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 600
  return atomicAdd_system(counter, amount);
#elif defined(__CUDA_ARCH__)
  return atomicAdd(counter, amount);
#else
  return host_fetch_add(counter, amount);
#endif
}
__global__ void count(int* counter) { fetch_add(counter, 1); }
int count_on_host(int* counter) { return fetch_add(counter, 1); }
