// build: nvcc -std=c++17
// about: In the faulty twin, a structured binding of a std::pair calls std::get, a constexpr host function. Here the kernel reads the members.
#include <utility>
__global__ void length(std::pair<int, int> ends, int *out) {
    int from = ends.first, to = ends.second;
    *out = to - from;
}
