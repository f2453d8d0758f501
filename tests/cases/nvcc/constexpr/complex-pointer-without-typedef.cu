// build: nvcc -std=c++17
// about: The generated stub cannot spell a _Complex parameter.
__global__ void clear(double _Complex* values, int* done) {  // expect: error invalid-kernel-declaration
  *done = values != nullptr;
}
