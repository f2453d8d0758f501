// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A lambda in a host template is constexpr if its instantiation can be, and a host-device helper may then call it.
template <class F> __host__ __device__ constexpr auto at_first(F f) { return f(0); }
template <class F> __host__ __device__ constexpr auto at_second(F f) {
  return f(1); // expect: warning host-call-in-host-device-code
}

template <class T> T plain(T base) { return at_first([&](int i) { return base + i; }); }
template <class T> T nested(T base) {
  return at_first([&](auto i) { return at_first([&](auto j) { return base + i + j; }); });
}
template <class T> T counting(T base) {
  return at_second([&](auto i) { static int calls; return base + i + ++calls; });
}

int total() { return plain(1) + nested(2) + counting(3); }
