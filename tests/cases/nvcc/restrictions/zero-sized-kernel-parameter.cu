// build: nvcc -std=c++17
// about: A kernel's parameter has no bytes.
struct Extra { int words[0]; };
__global__ void pad(Extra extra) {}  // expect: error invalid-kernel-declaration
