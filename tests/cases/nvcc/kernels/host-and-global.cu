// build: nvcc -std=c++17
// about: __global__ goes with no other space.
__host__ __global__ void clear(float* v) { *v = 0; }  // expect: error invalid-kernel-declaration
