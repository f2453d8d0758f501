// build: nvcc -std=c++17
// about: An inline device function is checked once an external device function calls it.
float lookup_gain(int channel);
inline __device__ float gain() { return lookup_gain(0); }  // expect: error host-call-in-device-code
__device__ float boosted(float v) { return v * gain(); }  // allow
