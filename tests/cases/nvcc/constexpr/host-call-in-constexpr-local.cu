// build: nvcc -std=c++17
// about: The initialiser of a constexpr local still counts as a call.
namespace tuning { constexpr int ceil_div(int a, int b) { return (a + b - 1) / b; } }
__global__ void measure(int* out) {
  constexpr int warps = tuning::ceil_div(100, 32);  // expect: error constexpr-call-across-spaces
  *out = warps;
}
