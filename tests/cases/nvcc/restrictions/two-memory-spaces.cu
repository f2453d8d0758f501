// build: nvcc -std=c++17
// about: A variable is in two memory spaces.
__constant__ __shared__ int bins[4];  // expect: error invalid-memory-space
