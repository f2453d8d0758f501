// build: nvcc -std=c++17
// about: Each file has its own device code, and the host's stubs are weak.
__device__ int hook() __attribute__((weak));
__device__ int hook() { return 2; }
