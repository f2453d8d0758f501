// build: nvcc -std=c++17
// about: A host-device function is compiled for the device although only the host uses it.
float exposure = 1;
inline __host__ __device__ float exposed(float v) {
  return v * exposure;  // expect: error host-variable-in-device-code
}
float preview(float v) { return exposed(v); }
