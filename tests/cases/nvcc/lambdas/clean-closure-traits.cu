// build: nvcc -std=c++17 --extended-lambda
// about: Each trait gives nvcc's answer for each kind of lambda, also through a macro and in a template.
template <class F> constexpr int traits = 100 * __nv_is_extended_device_lambda_closure_type(F) +
    10 * __nv_is_extended_host_device_lambda_closure_type(F) + __nv_is_extended_device_lambda_with_preserved_return_type(F);
template <int Wanted, class F> void expect(F) { static_assert(traits<F> == Wanted && traits<const F> == Wanted && !traits<F &>); }
#define ON_GPU [=] __device__
#define BOTH(x) expect<100>(ON_GPU(int) { return x; }), expect<0>([=](float) { return x; })
struct Plain {};
template <class T> void run(T x) {
  expect<100>([=] __device__ { return x; });
  expect<101>([=] __device__() -> int { return x; });
  expect<100>([=] __device__(int q) -> decltype(q) { return x; });
  expect<101>(ON_GPU(auto) -> int { return x; });
  expect<10>([=] __host__ __device__() -> int { return x; });
  expect<0>([=] __host__ { return x; });
  expect<0>([=] { return x; });
  expect<0>(Plain{});
  BOTH(x);
}
template void run(int);
__global__ void inside() {
  auto plain = [] __device__ {};
  static_assert(!__nv_is_extended_device_lambda_closure_type(decltype(plain)));
}
