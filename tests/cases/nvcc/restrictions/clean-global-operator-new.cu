// build: nvcc -std=c++17
// about: Device code defines the global operator new, which the guide forbids.
__device__ void *operator new(decltype(sizeof 0) bytes) { return nullptr; }
