// build: nvcc -std=c++17
// about: A structured binding of a std::pair calls std::get, a constexpr host function.
#include <utility>
__global__ void length(std::pair<int, int> ends, int *out) {
    auto [from, to] = ends;  // expect: error constexpr-call-across-spaces
    *out = to - from;
}
