// build: nvcc -std=c++17
// about: An inline host-device function that only the host uses still gets nvcc's warning.
void log_value(float v);
inline __host__ __device__ float traced(float v) {
  log_value(v);  // expect: warning host-call-in-host-device-code
  return v;
}
float report(float v) { return traced(v); }
