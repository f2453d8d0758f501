// build: nvcc -std=c++17 --extended-lambda
// about: The host may ask a host-device lambda for its return type.
template <class F, class T> __global__ void store_result(F f, T* out) { *out = f(1); }
template <class F> void evaluate(F f, void* out) {
  using Result = decltype(f(1));
  store_result<<<1, 1>>>(f, static_cast<Result*>(out));
}
void run(void* out) { evaluate([] __host__ __device__ (int i) { return 0.5 * i; }, out); }
