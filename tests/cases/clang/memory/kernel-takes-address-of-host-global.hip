// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel takes the address of a host variable.
#include <hip/hip_runtime.h>
int total;
__global__ void locate(int** out) {
  *out = &total;  // expect: error host-variable-in-device-code
}
