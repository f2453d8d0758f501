// build: nvcc -std=c++17
// about: nvcc picks the best overload by type, whatever its space.
inline double squash(double v) { return v / (1 + v); }
__device__ inline float squash(float v) { return v / (1 + v); }
__global__ void activate(float* v) {
  v[0] = squash(v[0]);
  v[1] = squash(v[1] * 0.5);  // expect: error host-call-in-device-code
}
