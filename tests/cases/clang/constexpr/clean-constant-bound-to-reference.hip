// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Constants are promoted to the device when a reference needs them.
#include <hip/hip_runtime.h>
constexpr int most = 255;
struct Limits { static constexpr int least = 0; };
__device__ int clamp_to(const int& v, const int& low, const int& high) { return v < low ? low : v > high ? high : v; }
__global__ void clip(int* v) { *v = clamp_to(*v, Limits::least, most); }
