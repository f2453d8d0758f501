// build: nvcc -std=c++17
// about: A kernel is defined in a friend declaration.
struct Grid { friend __global__ void clear(Grid *) {} };  // expect: error invalid-kernel-declaration
