// build: nvcc -std=c++17 --extended-lambda
// about: The passes meet the captures in another order, so their values are swapped.
template <class F> __global__ void store_result(F f, int* out) { *out = f(); }
void run(int* out, int high, int low) {
  auto span = [=] __host__ __device__ {  // expect: hazard lambda-differs-by-pass
#ifdef __CUDA_ARCH__
    return high - low;  // allow
#else
    return -low + high;  // allow
#endif
  };
  store_result<<<1, 1>>>(span, out);  // allow
}
