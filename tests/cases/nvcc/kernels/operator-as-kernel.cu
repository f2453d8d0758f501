// build: nvcc -std=c++17
// about: An operator cannot be a kernel.
struct Field { float* cells; };
__global__ void operator+(Field a, Field b) { a.cells[0] += b.cells[0]; }  // expect: error invalid-kernel-declaration
