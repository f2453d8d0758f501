// build: nvcc -std=c++17
// about: A class has its own allocation function, which is host-only.
#include <cstddef>
struct Pooled {
  int key;
  static void* operator new(std::size_t bytes);
};
__global__ void grow(Pooled** slot) {
  *slot = new Pooled;  // expect: error host-call-in-device-code
}
