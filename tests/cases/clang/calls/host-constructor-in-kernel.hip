// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel builds an object with a host-only constructor.
#include <hip/hip_runtime.h>
struct Ray {
  float length;
  explicit Ray(float l) : length(l) {}
};
__global__ void cast(float* out) {
  Ray ray(*out);  // expect: error host-call-in-device-code
}
