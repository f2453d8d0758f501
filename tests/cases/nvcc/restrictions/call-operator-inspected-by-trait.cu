// build: nvcc -std=c++17 --extended-lambda
// about: A function trait that the host instantiates takes the address of a device lambda's call operator.
template <class F> struct Traits : Traits<decltype(&F::operator())> {};  // allow
template <class C, class R, class... A> struct Traits<R (C::*)(A...) const> { enum { arity = sizeof...(A) }; };
template <class F> int arity(const F &) {
    using traits = Traits<F>;
    return traits::arity;  // expect: error extended-lambda-restriction
}
template <class F> int direct(F) { return Traits<F>::arity; }  // expect: error extended-lambda-restriction
int count() { return arity([] __device__(int) {}) + direct([] __device__(int, int) {}); }
