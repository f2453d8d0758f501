// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, a kernel destroys an object whose implicit virtual destructor destroys a host-only member. Here the member's destructor is for both sides.
#include <hip/hip_runtime.h>
struct Log { __host__ __device__ ~Log() {} };
struct Base { virtual ~Base() = default; };
struct Traced : Base { Log log; };
__global__ void use() { Traced traced; }
