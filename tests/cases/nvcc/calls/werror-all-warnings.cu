// build: nvcc -std=c++17 -Werror all-warnings
// about: Every warning becomes an error.
void log_value(float v);
__host__ __device__ float traced(float v) {
  log_value(v);  // expect: error host-call-in-host-device-code
  return v;
}
