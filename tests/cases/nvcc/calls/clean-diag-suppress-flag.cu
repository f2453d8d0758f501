// build: nvcc -std=c++17 -diag-suppress 20011,20014
// about: A flag silences the warning by number, and only the host runs the function.
void log_value(float v);
__host__ __device__ float traced(float v) {
  log_value(v);
  return v;
}
float report(float v) { return traced(v); }
