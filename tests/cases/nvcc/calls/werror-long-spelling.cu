// build: nvcc -std=c++17 --Werror=cross-execution-space-call,reorder
// about: The long spelling, in a list.
void log_value(float v);
template <class T> __host__ __device__ T traced(T v) {
  log_value(v);  // expect: error host-call-in-host-device-code
  return v;
}
float report(float v) { return traced(v); }  // allow
