// build: nvcc -std=c++17
// about: Pragmas silence the warning for the rest of the file.
#pragma nv_diag_suppress 20011
#pragma nv_diag_suppress 20014
void log_value(float v);
__host__ __device__ float traced(float v) {
  log_value(v);
  return v;
}
float report(float v) { return traced(v); }
