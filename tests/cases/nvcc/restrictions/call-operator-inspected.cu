// build: nvcc -std=c++17 --extended-lambda
// about: The host takes the address of a device lambda's call operator.
template <class M> struct Result;
template <class C, class R, class... A> struct Result<R (C::*)(A...) const> { using type = R; };
template <class F> int bytes(F) { return sizeof(typename Result<decltype(&F::operator())>::type); }  // expect: error extended-lambda-restriction
int size() { return bytes([] __device__(int i) { return i; }); }
