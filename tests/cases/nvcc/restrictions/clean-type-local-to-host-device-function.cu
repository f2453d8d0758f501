// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, a kernel is instantiated with a type that is local to a host-device function. Here the function is device-only.
template <class T> __global__ void take() {}
__device__ void run() { struct Tag {}; take<Tag><<<1, 1>>>(); }
