// build: nvcc -std=c++17
// about: A literal operator with no annotation is a host function.
inline float operator""_percent(unsigned long long n) { return n / 100.0f; }
__global__ void discount(float* price) {
  *price *= 90_percent;  // expect: error host-call-in-device-code
}
