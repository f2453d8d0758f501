// build: nvcc -std=c++17 --extended-lambda
// about: A host-device lambda calls the host, which is a warning.
float gain();
float preview(float v) {
  auto amplify = [] __host__ __device__ (float x) {
    return gain() * x;  // expect: warning host-call-in-host-device-code
  };
  return amplify(v);
}
