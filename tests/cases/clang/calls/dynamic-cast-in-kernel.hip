// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang accepts it, and leaves __dynamic_cast undefined in the device object.
#include <hip/hip_runtime.h>
struct Shape { __device__ virtual int sides() { return 0; } };
struct Square : Shape { __device__ int sides() override { return 4; } };
__global__ void test(Shape *shape, bool *out) { *out = dynamic_cast<Square *>(shape); }  // expect: hazard undefined-device-symbol
