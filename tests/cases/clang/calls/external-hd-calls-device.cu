// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A host-device function that is not inline is emitted for the host.
#include <cuda_runtime.h>
__device__ int lane();
__host__ __device__ int next_lane() {
  return lane() + 1;  // expect: error device-call-in-host-code
}
