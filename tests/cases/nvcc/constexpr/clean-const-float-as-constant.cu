// build: nvcc -std=c++17
// about: nvcc takes a const floating variable for a constant.
__global__ void scale(float *v) {
  const float half = 0.5f;
  constexpr float quarter = half * half;
  static_assert(half < 1, "");
  *v *= quarter;
}
