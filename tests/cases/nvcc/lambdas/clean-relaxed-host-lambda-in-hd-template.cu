// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A lambda is constexpr if it can be, so under the relaxed flag a host-device function may call it.
template <class F> __host__ __device__ int evaluate(F f) { return f(); }
int one() { return evaluate([] { return 1; }); }
