// build: nvcc -std=c++17
// about: A device function throws.
struct OutOfRange {};
__device__ int checked(int i, int n) {
  if (i >= n)
    throw OutOfRange{};  // expect: error exception-in-device-code
  return i;
}
