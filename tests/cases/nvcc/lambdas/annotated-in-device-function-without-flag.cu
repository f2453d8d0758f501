// build: nvcc -std=c++17
// about: Any annotation on a lambda needs the flag, even in device code.
__device__ float softened(float v) {
  auto soften = [] __device__ (float x) { return 0.5f * x; };  // expect: error extended-lambda-needs-flag
  return soften(v);
}
