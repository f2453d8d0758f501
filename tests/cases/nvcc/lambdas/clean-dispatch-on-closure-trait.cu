// build: nvcc -std=c++17 --extended-lambda
// about: nvcc's closure traits keep a device lambda away from the host branch.
template <class F> __global__ void run(F f) { f(); }
template <class F> void dispatch(F f) {
  if constexpr (__nv_is_extended_device_lambda_closure_type(F)) run<<<1, 1>>>(f);
  else f();
}
void set(int *out) { dispatch([=] __device__ { *out = 1; }); }
