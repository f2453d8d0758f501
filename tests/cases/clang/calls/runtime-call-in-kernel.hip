// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel calls the host's runtime.
#include <hip/hip_runtime.h>
__global__ void wait_for_all() {
  (void)hipDeviceSynchronize();  // expect: error host-call-in-device-code
}
