// build: hipcc -std=c++17 --offload-arch=gfx90a -Xarch_host -mlong-double-64
// about: The flag gives the host the device's long double.
#include <hip/hip_runtime.h>
__global__ void store(long double value, double* out) { *out = value; }
void run(double* out) { store<<<1, 1>>>(1.5L, out); }
