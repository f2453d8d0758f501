// build: nvcc -std=c++17
// about: A kernel is noexcept.
__global__ void clear(int *v) noexcept { *v = 0; }  // expect: error invalid-kernel-declaration
