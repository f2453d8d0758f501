// build: nvcc -std=c++17
// about: A managed variable is a reference.
__device__ int hits;
__managed__ int &alias= hits;  // expect: error invalid-memory-space
