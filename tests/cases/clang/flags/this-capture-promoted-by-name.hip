// build: hipcc --offload-arch=gfx90a -Werror=gpu-maybe-wrong-side -Wno-cuda-compat
// about: One warning is made an error, and another is switched off.
#include <hip/hip_runtime.h>
template <class F> __global__ void each(F f) { f(); }
struct Grid {
  int *cells;
  void clear() { each<<<1, 1>>>([this]() __device__ { *cells = 0; }); } // expect: error host-this-capture
};
