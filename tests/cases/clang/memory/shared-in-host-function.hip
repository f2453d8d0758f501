// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A host function declares a __shared__ local.
#include <hip/hip_runtime.h>
float first() {
  __shared__ float tile[32];  // expect: error invalid-memory-space
  return sizeof tile;
}
