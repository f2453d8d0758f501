// build: nvcc -std=c++17 -rdc=true
// about: nvcc makes only the host's symbol weak.
__attribute__((weak)) __device__ int hook() { return 2; } // expect: error duplicate-device-definition
