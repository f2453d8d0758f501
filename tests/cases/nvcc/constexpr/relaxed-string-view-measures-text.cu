// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: string_view measures its text with a builtin that only the host has, and the kernel loses the path.
#include <string_view>
__global__ void length(const char *text, int *out) { *out = std::string_view(text).size(); }  // expect: hazard relaxed-constexpr-host-code
