// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A kernel computes with __float128.
__global__ void halve(double *v) { __float128 wide = *v; *v = wide / 2; }  // expect: error unsupported-in-device-code
