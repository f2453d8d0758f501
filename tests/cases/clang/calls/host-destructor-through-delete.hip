// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: delete in a kernel runs a host-only destructor.
#include <hip/hip_runtime.h>
struct Node {
  int* payload;
  ~Node() { payload = nullptr; }
};
__global__ void release(Node* node) {
  delete node;  // expect: error host-call-in-device-code
}
