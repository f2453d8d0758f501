// build: nvcc -std=c++17 --expt-relaxed-constexpr --extended-lambda
// about: A constexpr template that takes an extended lambda by value is not constexpr.
template <class F> constexpr int at_one(F f) { return f(1); }
template <class F> __global__ void probe(F f, int *v) { *v = at_one(f); }  // expect: error host-call-in-device-code
void run(int *v) { probe<<<1, 1>>>([=] __device__(int i) { return v[i]; }, v); }
