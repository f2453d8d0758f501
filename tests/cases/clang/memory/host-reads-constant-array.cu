// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: The host reads the shadow of a __constant__ array.
#include <cuda_runtime.h>
__constant__ float weights[3] = {1, 2, 1};
float centre_weight() {
  return weights[1];  // expect: hazard device-variable-in-host-code
}
