// build: nvcc -std=c++17
// about: A kernel's name has a letter outside ASCII.
__global__ void glätten(int *v) { *v = 0; }  // expect: error invalid-kernel-declaration
