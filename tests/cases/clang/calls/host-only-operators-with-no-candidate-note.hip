// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang's messages for these do not say that the execution space is the cause.
#include <hip/hip_runtime.h>
struct Angle {
  int degrees;
  Angle(int d) : degrees(d) {}
  int operator-() const { return -degrees; }
  static void operator delete(void *) {}
};
__device__ int degrees_of(Angle angle) { return angle.degrees; }
__global__ void negate(Angle *a, int *out) { *out = -*a; } // expect: error host-call-in-device-code
__global__ void convert(int *v) { *v = degrees_of(*v); } // expect: error host-call-in-device-code
__global__ void release(Angle *a) { delete a; } // expect: error host-call-in-device-code
