// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: Library types whose constexpr members are pure.
#include <algorithm>
#include <limits>
#include <tuple>
#include <utility>
__global__ void extremes(const float* in, float* out) {
  const std::pair<float, float> range{std::min(in[0], in[1]), std::max({in[0], in[1], in[2]})};
  const auto both = std::make_tuple(range.first, std::numeric_limits<float>::infinity());
  out[0] = std::clamp(std::get<0>(both), 0.0f, std::get<1>(both)) + range.second;
}
