// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A kernel's local has a host-only destructor.
#include <hip/hip_runtime.h>
struct Scope {
  int* depth;
  ~Scope() { --*depth; }
};
__global__ void descend(int* depth) {
  Scope scope{depth};  // expect: error host-call-in-device-code
}
