// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A device function does not override a host one.
#include <hip/hip_runtime.h>
struct Source {
  virtual float next();
};
struct Constant : Source {
  __device__ float next() override { return 1; }  // expect: error override-changes-space
};
