// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A macro that expands to several lambdas numbers them alike in both passes.
#include <hip/hip_runtime.h>
template <class F> __global__ void run(F f) { f(); }
#define ON_BOTH(body) do { [=] { body; }(); run<<<1, 1>>>([=] __device__ { body; }); } while (0)
void set(int *out) { ON_BOTH(*out = 1); }
