// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel destroys an object whose implicit virtual destructor destroys a host-only member.
#include <hip/hip_runtime.h>
struct Log { ~Log() {} };
struct Base { virtual ~Base() = default; };
struct Traced : Base { Log log; };  // allow
__global__ void use() { Traced traced; }  // expect: error host-call-in-device-code
