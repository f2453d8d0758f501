// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang does not check the captures of a generic lambda.
#include <hip/hip_runtime.h>
template <class F> __global__ void each(F f) { f(0); }
void fill(int *out, int value) { each<<<1, 1>>>([&value, out](auto i) { out[i] = value; }); }  // expect: hazard reference-capture
