// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel cannot catch.
#include <hip/hip_runtime.h>
__global__ void guarded(int* v) {
  try {  // expect: error exception-in-device-code
    *v = 1;
  } catch (...) {
  }
}
