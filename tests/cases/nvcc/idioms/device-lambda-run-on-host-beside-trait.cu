// build: nvcc -std=c++17 --extended-lambda
// about: a project that uses a closure trait somewhere still has its device lambdas checked
template <class F> constexpr bool is_for_gpu = __nv_is_extended_device_lambda_closure_type(F);
template <class F> int apply(F f, int n) { return f(n); } // expect: hazard device-function-runs-on-host
int main() { return apply([] __device__(int v) -> int { return 0 * v; }, 1); } // allow
