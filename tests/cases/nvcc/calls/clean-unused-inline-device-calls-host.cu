// build: nvcc -std=c++17
// about: Inline, static and in-class device functions that nothing uses are never checked.
float lookup_gain(int channel);
inline __device__ float boosted(float v) { return v * lookup_gain(0); }
static __device__ float damped(float v) { return v / lookup_gain(2); }
struct Mixer {
  __device__ float mix(float v) const { return v * lookup_gain(1); }
};
__global__ void mute(float* v) { *v = 0; }
