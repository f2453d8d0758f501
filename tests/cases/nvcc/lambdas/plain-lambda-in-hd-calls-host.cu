// build: nvcc -std=c++17
// about: A plain lambda in a host-device function is host-device.
float gain();
__host__ __device__ float amplified(float v) {
  auto amplify = [](float x) { return gain() * x; };  // expect: warning host-call-in-host-device-code
  return amplify(v);  // allow
}
