// build: nvcc -std=c++17
// about: A constexpr function differs by pass, but nothing that the sides share depends on it.
__host__ __device__ constexpr int unroll() {
#ifdef __CUDA_ARCH__
  return 4;
#else
  return 1;
#endif
}
__host__ __device__ inline int sum(const int* v) {
  int total = 0;
  for (int i = 0; i < 8; i += unroll())
    for (int j = 0; j < unroll(); ++j) total += v[i + j];
  return total;
}
__global__ void add(int* v) { *v = sum(v); }
int add_on_host(const int* v) { return sum(v); }
