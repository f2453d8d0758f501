// build: nvcc -std=c++17
// about: Float, double and mixed calls that the toolkit provides for the device.
#include <cmath>
__global__ void shape(float* f, double* d, int* n) {
  f[0] = std::pow(f[1], 2) + pow(f[1], 2.0) + powf(f[1], 3) + rsqrtf(f[2]) + __expf(f[3]) + std::fmax(f[0], f[1]);
  f[1] = min(f[0], 1.0f) + max(n[0], 2) + abs(f[2]) + std::abs(n[1]) + std::floor(f[3]) + fma(f[0], f[1], f[2]);
  d[0] = std::atan2(d[1], d[2]) + sqrt(d[3]) + std::abs(d[0]) + erfinv(d[1]) + std::lround(f[0]);
  n[0] = std::isnan(f[0]) || isinf(d[0]) || std::isfinite(f[1]) || signbit(f[2]);
  sincosf(f[0], f + 1, f + 2);
}
