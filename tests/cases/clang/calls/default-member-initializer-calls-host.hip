// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An implicit constructor's default member initializer is checked.
#include <hip/hip_runtime.h>
int capacity();
struct Budget { int slots = capacity(); };  // expect: error host-call-in-device-code
__global__ void plan(int *out) { Budget budget; *out = budget.slots; }  // allow
