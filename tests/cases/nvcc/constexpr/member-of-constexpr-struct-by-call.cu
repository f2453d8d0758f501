// build: nvcc -std=c++17
// about: Calling a method on a constexpr host object needs the object.
struct Range {
  int low, high;
  __host__ __device__ constexpr bool holds(int v) const { return low <= v && v <= high; }
};
constexpr Range valid{0, 9};
__global__ void filter(int* v) {
  if (!valid.holds(*v)) *v = 0;  // expect: error host-variable-in-device-code
}
