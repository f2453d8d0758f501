// build: nvcc -std=c++17 -diag-error 20011,20014
// about: A flag turns the warning into an error by its number.
void log_value(float v);
__host__ __device__ float traced(float v) {
  log_value(v);  // expect: error host-call-in-host-device-code
  return v;
}
