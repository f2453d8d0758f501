// build: nvcc -std=c++17
// about: A constexpr constructor is host-only like any constexpr function.
struct Extent {
  int rows, cols;
  constexpr Extent(int r, int c) : rows(r), cols(c) {}
};
__global__ void area(int* out) {
  Extent e(out[0], out[1]);  // expect: error constexpr-call-across-spaces
  *out = e.rows * e.cols;
}
