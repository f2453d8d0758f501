// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The constant pointer is promoted, but the array that it points to is left undefined on the device.
#include <hip/hip_runtime.h>
int histogram[4];  // allow
constexpr int* bins = histogram;  // allow
__global__ void read(int* out) {
  *out = bins[threadIdx.x];  // expect: hazard undefined-device-symbol
}
