// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A relaxed function that binds a host constant to a reference makes the kernel fail.
#include <algorithm>
constexpr int smallest = 9;
constexpr int at_least(int v) { return std::max(v, smallest); }  // allow
__global__ void raise(int *v) { *v = at_least(*v); }  // expect: hazard relaxed-constexpr-host-code
