// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang accepts a specifier after a lambda's parameters, and warns that nvcc does not.
#include <hip/hip_runtime.h>

template <class Body> __global__ void each(Body body) { body(threadIdx.x); }

void clear(int *cells) {
  each<<<1, 32>>>([=](int i) __device__ { cells[i] = 0; }); // expect: warning extended-lambda-restriction
}
