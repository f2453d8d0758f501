// build: nvcc -std=c++17
// about: A constexpr host call is found while parsing, so even an unused inline function is checked.
constexpr int padded(int n) { return (n + 31) / 32 * 32; }
inline __device__ int pitch(int width) {
  return padded(width);  // expect: error constexpr-call-across-spaces
}
