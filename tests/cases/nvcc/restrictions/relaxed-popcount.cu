// build: nvcc -std=c++20 --expt-relaxed-constexpr
// about: std::popcount of 64 bits calls a builtin that nvcc has only for the host.
#include <bit>
__global__ void count(unsigned long *v) { *v = std::popcount(*v); }  // expect: hazard relaxed-constexpr-host-code
