// build: nvcc -std=c++17 -w
// about: With warnings off, a function that only the host runs is quiet.
void log_value(float v);
__host__ __device__ float traced(float v) {
  log_value(v);
  return v;
}
float report(float v) { return traced(v); }
