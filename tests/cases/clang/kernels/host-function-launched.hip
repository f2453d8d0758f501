// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Only a kernel can be launched.
#include <hip/hip_runtime.h>
void clear(float* v) { *v = 0; }
void run(float* v) {
  clear<<<1, 1>>>(v);  // expect: error invalid-launch
}
