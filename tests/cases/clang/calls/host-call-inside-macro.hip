// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The host call comes from a macro's expansion.
#include <hip/hip_runtime.h>
void fail_with(const char* what);
#define REQUIRE(condition) \
  do { if (!(condition)) fail_with(#condition); } while (0)
__global__ void divide(int* v, int by) {
  REQUIRE(by != 0);  // expect: error host-call-in-device-code
  *v /= by;
}
