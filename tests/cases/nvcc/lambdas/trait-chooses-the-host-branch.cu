// build: nvcc -std=c++17 --extended-lambda
// about: A comment that names __nv_is_extended_device_lambda_closure_type changes nothing, and each answer leads to its own branch.
template <class F> __global__ void each(F body) { body(); } // allow
template <class F> void dispatch(F body) {
  if constexpr (__nv_is_extended_host_device_lambda_closure_type(F)) body();
  else each<<<1, 1>>>(body); // expect: error host-lambda-in-kernel
}
void run(int *out) {
  dispatch([=] __host__ __device__ { *out = 1; });
  dispatch([=] __device__ { *out = 2; });
  dispatch([=] { *out = 3; }); // allow
}
