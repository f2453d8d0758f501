// build: nvcc -std=c++17
// about: A private template cannot be named in the kernel's stub either.
template <template <class> class Layout> __global__ void build() {}
class Tree {
  template <class> struct Packed {};
 public:
  void grow() { build<Packed><<<1, 1>>>(); } // expect: error invalid-kernel-template-argument
};
void run() { Tree().grow(); }
