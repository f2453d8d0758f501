// build: nvcc -std=c++20
// about: In the faulty twin, a kernel's defaulted <=> needs std::strong_ordering, whose operators are constexpr host functions. Here it compares the members.
#include <compare>
struct Key { int n; auto operator<=>(const Key &) const = default; };
__global__ void least(Key *k, bool *out) { *out = k[0].n < k[1].n; }
