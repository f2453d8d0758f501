// build: nvcc -std=c++17 -Werror cross-execution-space-call
// about: The flag does not promote the warning about a constexpr callee.
constexpr int padded(int n) { return (n + 31) / 32 * 32; }
__host__ __device__ int pitch(int width) {
  return padded(width);  // expect: warning constexpr-call-across-spaces
}
