// build: nvcc -std=c++17
// about: A device function that is not inline is checked although nothing calls it.
float lookup_gain(int channel);
__device__ float boosted(float v) {
  return v * lookup_gain(0);  // expect: error host-call-in-device-code
}
