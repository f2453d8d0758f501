// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: sizeof, decltype and the symbol functions do not read the shadow.
#include <hip/hip_runtime.h>
__constant__ float weights[9];
__device__ int hits;
int exchange(const float* host_weights) {
  (void)hipMemcpyToSymbol(HIP_SYMBOL(weights), host_weights, sizeof weights);
  void* address;
  (void)hipGetSymbolAddress(&address, HIP_SYMBOL(hits));
  decltype(hits) result;
  (void)hipMemcpyFromSymbol(&result, HIP_SYMBOL(hits), sizeof(hits));
  return result;
}
