// build: nvcc -std=c++17
// about: An implicit constructor is checked although its whole object is a constant.
struct Unit {
  int scale;
  constexpr Unit() : scale(1) {}
};
struct Length : Unit {}; // allow
__global__ void measure(int *out) {
  Length length; // expect: error constexpr-call-across-spaces
  *out = length.scale;
}
