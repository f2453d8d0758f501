// build: nvcc -std=c++17 --extended-lambda
// about: An explicit capture list is the same in both passes.
template <class F> __global__ void store_result(F f, int* out) { *out = f(); }
void run(int* out, int high, int low) {
  auto span = [high, low] __host__ __device__ {
#ifdef __CUDA_ARCH__
    return high - low;
#else
    return -low + high;
#endif
  };
  store_result<<<1, 1>>>(span, out);
}
