// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: The pragma comes from _Pragma, and covers a class and a template.
#include <cuda_runtime.h>
#define PORTABLE_BEGIN _Pragma("clang force_cuda_host_device begin")
#define PORTABLE_END _Pragma("clang force_cuda_host_device end")
PORTABLE_BEGIN
struct Interval {
  float low, high;
  float width() const { return high - low; }
};
template <class T> T halve(T v) { return v / 2; }
PORTABLE_END
__global__ void radius(Interval i, float* out) { *out = halve(i.width()); }
float host_radius(Interval i) { return halve(i.width()); }
