// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel cannot be an instance member.
#include <hip/hip_runtime.h>
struct Filter {
  __global__ void run(float* v);  // expect: error invalid-kernel-declaration
};
