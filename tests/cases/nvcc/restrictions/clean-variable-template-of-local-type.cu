// build: nvcc -std=c++17
// about: In the faulty twin, a device variable template is instantiated with a local type. Here the type is at namespace scope.
template <class T> __device__ T slot;
struct Pair { int a, b; };
void *address() { return &slot<Pair>; }
