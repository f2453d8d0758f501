// build: nvcc -std=c++17 --extended-lambda
// about: Host code calls a device lambda.
float preview(float v) {
  auto soften = [] __device__ (float x) { return 0.5f * x; };  // allow
  return soften(v);  // expect: error device-call-in-host-code
}
