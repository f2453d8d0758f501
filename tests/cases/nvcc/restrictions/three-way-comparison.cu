// build: nvcc -std=c++20
// about: A kernel's defaulted <=> needs std::strong_ordering, whose operators are constexpr host functions.
#include <compare>
struct Key { int n; auto operator<=>(const Key &) const = default; };
__global__ void least(Key *k, bool *out) { *out = k[0] < k[1]; }  // expect: error constexpr-call-across-spaces
