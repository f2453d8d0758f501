// build: nvcc -std=c++17 -expt-relaxed-constexpr
// about: The flag with one dash, and constexpr members and operators.
struct Extent {
  int rows, cols;
  constexpr Extent(int r, int c) : rows(r), cols(c) {}
  constexpr int area() const { return rows * cols; }
  friend constexpr Extent operator*(Extent e, int by) { return {e.rows * by, e.cols * by}; }
};
__global__ void measure(int* out) { *out = (Extent(out[0], out[1]) * 2).area(); }
