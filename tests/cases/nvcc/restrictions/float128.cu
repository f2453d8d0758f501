// build: nvcc -std=c++17
// about: A kernel computes with __float128, which came with sm_100.
__global__ void halve(double *v) { __float128 wide = *v; *v = wide / 2; }  // expect: error unsupported-in-device-code
