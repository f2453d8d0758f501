// build: nvcc -std=c++17 -diag-suppress=20012
// about: Silencing one warning leaves the others.
void log_value(float v);
struct Probe {
  __host__ __device__ Probe() = default;
};
__host__ __device__ float traced(float v) {
  log_value(v);  // expect: warning host-call-in-host-device-code
  return v;
}
