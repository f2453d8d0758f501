// build: nvcc -std=c++17
// about: A kernel's return type cannot be deduced, even as void.
__global__ auto clear(float* v) { *v = 0; }  // expect: error invalid-kernel-declaration
