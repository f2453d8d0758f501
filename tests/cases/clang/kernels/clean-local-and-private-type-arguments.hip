// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: clang can instantiate a kernel with any type.
#include <hip/hip_runtime.h>
template <class T> __global__ void clear(T* v) { *v = T{}; }
class Pool {
  struct Slot { int key; };
 public:
  void reset(void* storage) { clear<<<1, 1>>>(static_cast<Slot*>(storage)); }
};
void run(void* storage) {
  struct Cell { int alive; };
  clear<<<1, 1>>>(static_cast<Cell*>(storage));
  Pool().reset(storage);
}
