// build: nvcc -std=c++17
// about: A template argument inside a kernel still counts as a call.
constexpr int tile_size(int n) { return 2 * n; }
template <int N> __device__ int width() { return N; }
__global__ void measure(int* out) {
  *out = width<tile_size(4)>();  // expect: error constexpr-call-across-spaces
}
