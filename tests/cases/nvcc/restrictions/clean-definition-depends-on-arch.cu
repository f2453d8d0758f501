// build: nvcc -std=c++17 -rdc=true
// about: Under separate compilation only the host pass defines a device function, which nothing calls.
#ifndef __CUDA_ARCH__
__device__ int seed() { return 4; }
#endif
