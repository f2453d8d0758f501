// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: With the flag, constant contexts in a kernel may call host functions, even ones that could throw.
constexpr int log2_exact(int n) { return n == 1 ? 0 : n % 2 ? throw "not a power of two" : 1 + log2_exact(n / 2); }
template <int N> __device__ int shift() { return N; }
__global__ void measure(int* out) {
  constexpr int bits = log2_exact(64);
  static_assert(log2_exact(8) == 3, "bits");
  int levels[log2_exact(16)] = {};
  *out = bits + shift<log2_exact(4)>() + levels[*out];
}
