// build: nvcc -std=c++17
// about: The constructor of a class template whose name starts with `operator` is neither inherited nor defaulted.
template <class F> struct operator_adaptor : F {
  __host__ __device__ operator_adaptor(F f) : F(f) {}
};
struct Negate {};
operator_adaptor<Negate> negate{Negate{}};
