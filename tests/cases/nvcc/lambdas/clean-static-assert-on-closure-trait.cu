// build: nvcc -std=c++17 --extended-lambda
// about: A library may insist on a device lambda.
template <class F> __global__ void run(F f) { f(); }
template <class F> void launch(F f) {
  static_assert(__nv_is_extended_device_lambda_closure_type(F), "needs a device lambda");
  run<<<1, 1>>>(f);
}
void set(int *out) { launch([=] __device__ { *out = 1; }); }
