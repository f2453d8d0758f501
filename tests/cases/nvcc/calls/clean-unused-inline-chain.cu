// build: nvcc -std=c++17
// about: An inline device function that only another unused inline function calls is not checked.
float lookup_gain(int channel);
inline __device__ float gain() { return lookup_gain(0); }
inline __device__ float boosted(float v) { return v * gain(); }
__global__ void mute(float* v) { *v = 0; }
