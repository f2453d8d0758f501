// build: nvcc -std=c++17
// about: nvcc ignores a discarded if constexpr branch even outside a template.
constexpr bool verbose = false;
void dump(const float* v);
__global__ void scale(float* v) {
  if constexpr (verbose) dump(v);
  *v *= 2;
}
