// build: nvcc -std=c++17 --extended-lambda
// about: The two lambdas have one place, size and signature, so a trait cannot tell them apart.
template <class F> int side(F) { return __nv_is_extended_device_lambda_closure_type(F); }
#define BOTH side([] __device__ {}) + side([] {})
int run() { return BOTH; } // gap: extra information incomplete-analysis
