// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: The relaxed flag does not put a static constexpr member on the device.
struct Limits { static constexpr int most = 255; };
__device__ int smaller(const int& a, const int& b) { return a < b ? a : b; }
__global__ void clip(int* v) {
  *v = smaller(*v, Limits::most);  // expect: error host-variable-in-device-code
}
