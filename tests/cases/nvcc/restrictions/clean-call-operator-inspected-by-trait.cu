// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a function trait that the host instantiates takes the address of a device lambda's call operator. Here a kernel instantiates the trait, and the host only tests for the operator.
template <class F> struct Traits : Traits<decltype(&F::operator())> {};
template <class C, class R, class... A> struct Traits<R (C::*)(A...) const> { enum { arity = sizeof...(A) }; };
template <class F> __global__ void arity(F, int *out) { *out = Traits<F>::arity; }
template <class F> auto test(F, int) -> decltype(&F::operator(), 1) { return 1; }
template <class F> int test(F, long) { return 0; }
int count(int *out) {
    arity<<<1, 1>>>([] __device__(int) {}, out);
    return test([] __device__(int) {}, 0);
}
