// build: nvcc -std=c++17
// about: Some of the host compiler's builtins have no device version.
__global__ void leading(unsigned *v) { *v = __builtin_clz(*v) + __builtin_popcount(*v); }
__global__ void trailing(unsigned *v) { *v = __builtin_ctz(*v); }  // expect: error host-call-in-device-code
