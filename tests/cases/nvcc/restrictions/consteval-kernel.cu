// build: nvcc -std=c++20
// about: A kernel is consteval.
__global__ consteval void check() {}  // expect: error invalid-kernel-declaration
