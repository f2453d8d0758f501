// build: hipcc -std=c++20 --offload-arch=gfx90a
// about: The standard library's constexpr functions need no flag.
#include <hip/hip_runtime.h>
#include <algorithm>
#include <array>
#include <limits>
#include <utility>
consteval int tile_size(int n) { return 2 * n; }
__global__ void order(std::array<float, 4> v, float* out) {
  if (v[0] > v[1]) std::swap(v[0], v[1]);
  *out = std::min(std::max(v[0], v[2]), std::numeric_limits<float>::max()) + tile_size(2);
}
