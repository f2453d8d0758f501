// build: nvcc -std=c++17
// about: A kernel takes a va_list.
__global__ void report(__builtin_va_list values) {}  // expect: error invalid-kernel-declaration
