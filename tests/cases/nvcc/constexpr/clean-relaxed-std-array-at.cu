// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: std::array::at works for a valid index; only its own error report is left out of the kernel.
#include <array>
__global__ void pick(std::array<int, 4> values, int i, int* out) {
  *out = values.at(i);
}
