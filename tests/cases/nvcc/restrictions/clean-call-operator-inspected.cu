// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the host takes the address of a device lambda's call operator. Here the lambda is for both sides.
template <class M> struct Result;
template <class C, class R, class... A> struct Result<R (C::*)(A...) const> { using type = R; };
template <class F> int bytes(F) { return sizeof(typename Result<decltype(&F::operator())>::type); }
int size() { return bytes([] __host__ __device__(int i) { return i; }); }
