// build: nvcc -std=c++17 --expt-relaxed-constexpr -D_GLIBCXX_ASSERTIONS
// about: The library's assertions do not stop std::array from working in a kernel.
#include <array>
__global__ void pick(std::array<int, 3> values, int i, int *out) { *out = values[i]; }
