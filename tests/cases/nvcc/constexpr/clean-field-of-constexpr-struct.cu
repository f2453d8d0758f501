// build: nvcc -std=c++17
// about: A scalar field of a constexpr host object is a constant.
struct Range { int low, high; };
constexpr Range valid{0, 9};
__global__ void filter(int* v) {
  if (*v > valid.high) *v = valid.low;
}
