// build: nvcc -std=c++17
// about: An inline host-device function that nothing uses may call the host.
void log_value(float v);
inline __host__ __device__ float traced(float v) {
  log_value(v);
  return v;
}
__global__ void mute(float* v) { *v = 0; }
