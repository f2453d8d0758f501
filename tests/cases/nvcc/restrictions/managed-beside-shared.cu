// build: nvcc -std=c++17
// about: A managed variable is also __shared__.
__managed__ __shared__ int bins[4];  // expect: error invalid-memory-space
