// build: nvcc -std=c++17 --extended-lambda
// about: libcu++ refuses to tell the host a device lambda's return type.
#include <cuda/std/type_traits>
template <class F> int result_size(F) {
  return sizeof(cuda::std::invoke_result_t<F, int>);  // expect: error device-lambda-result-on-host
}
int run() {
  return result_size([] __device__ (int i) { return 0.5 * i; });  // allow
}
