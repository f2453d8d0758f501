// build: nvcc -std=c++17
// about: A host-device function calls a constexpr host function.
constexpr int padded(int n) { return (n + 31) / 32 * 32; }
__host__ __device__ int pitch(int width) {
  return padded(width);  // expect: warning constexpr-call-across-spaces
}
