// build: nvcc -std=c++17
// about: A device variable template is instantiated with a local type.
template <class T> __device__ T slot;
void *address() { struct Pair { int a, b; }; return &slot<Pair>; }  // expect: error invalid-kernel-template-argument
