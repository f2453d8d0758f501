// build: nvcc -std=c++17
// about: A host-device lambda needs the flag too, even if only the host runs it.
float preview(float v) {
  auto soften = [] __host__ __device__ (float x) { return 0.5f * x; };  // expect: error extended-lambda-needs-flag
  return soften(v);
}
