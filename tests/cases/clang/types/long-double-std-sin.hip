// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The back end cannot compile the intrinsic that this becomes.
#include <hip/hip_runtime.h>
#include <cmath>
__global__ void wave(double *v) { *v = std::sin(static_cast<long double>(*v)); }  // expect: hazard undefined-device-symbol
