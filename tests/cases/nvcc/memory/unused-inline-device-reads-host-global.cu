// build: nvcc -std=c++17
// about: In a function that is never emitted, a host variable is only a warning.
float exposure = 1;
inline __device__ float exposed(float v) {
  return v * exposure;  // expect: warning host-variable-in-device-code
}
