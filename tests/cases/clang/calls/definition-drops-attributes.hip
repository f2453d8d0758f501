// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A definition with no attributes is a host overload of the host-device declaration.
#include <hip/hip_runtime.h>
__host__ __device__ float width(float low, float high);  // allow
float width(float low, float high) { return high - low; }  // expect: error conflicting-execution-spaces
