// build: nvcc -std=c++17
// about: nvcc does not check a constexpr host call in a default member initializer or a default argument.
#include <limits>
struct Bounds { float low = std::numeric_limits<float>::max(); };
struct Hit { float distance = std::numeric_limits<float>::infinity(); __host__ __device__ Hit() {} };
__device__ int capped(int v, int cap = std::numeric_limits<short>::max()) { return v < cap ? v : cap; }
__global__ void start(float *out) { Bounds bounds; Hit hit; *out = bounds.low + hit.distance + capped(*out); }
