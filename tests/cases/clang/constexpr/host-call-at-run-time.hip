// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An implicitly host-device constexpr function reaches the host when a kernel runs it.
#include <hip/hip_runtime.h>
int report_overflow(int n);
constexpr int checked(int n) {
  return n < 1000 ? n : report_overflow(n);  // expect: error host-call-in-device-code
}
__global__ void step(int* v) { *v = checked(*v); }  // allow
