// build: nvcc -std=c++17 -rdc=true
// about: A kernel is instantiated with a type that is local to a host-device function.
template <class T> __global__ void take() {}
__host__ __device__ void run() { struct Tag {}; take<Tag><<<1, 1>>>(); }  // expect: warning invalid-kernel-template-argument
