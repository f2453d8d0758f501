// build: nvcc -std=c++17
// about: The conversion of std::integral_constant is a constexpr host function.
#include <type_traits>
__global__ void measure(int* out) {
  out[0] = std::integral_constant<int, 4>::value;
  out[1] = std::integral_constant<int, 4>{}();  // expect: error constexpr-call-across-spaces
}
