// build: nvcc -std=c++17
// about: A static_assert inside a kernel still counts as a call.
constexpr int tile_size(int n) { return 2 * n; }
__global__ void check() {
  static_assert(tile_size(4) == 8, "tile");  // expect: error constexpr-call-across-spaces
}
