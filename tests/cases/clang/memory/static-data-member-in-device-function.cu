// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A static data member is a host variable.
#include <cuda_runtime.h>
struct Settings { static float exposure; };
__device__ float exposed(float v) {
  return v * Settings::exposure;  // expect: error host-variable-in-device-code
}
