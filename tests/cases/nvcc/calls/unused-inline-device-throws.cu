// build: nvcc -std=c++17
// about: throw is found while parsing, so even an unused inline function is checked.
inline __device__ int checked(int i) {
  if (i < 0) throw i;  // expect: error exception-in-device-code
  return i;
}
