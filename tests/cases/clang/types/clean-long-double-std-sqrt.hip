// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: std::sqrt of a long double becomes an instruction on the device.
#include <hip/hip_runtime.h>
#include <cmath>
__global__ void root(double* v) {
  const long double wide = *v;
  *v = std::sqrt(wide);
}
