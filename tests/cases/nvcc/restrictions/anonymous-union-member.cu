// build: nvcc -std=c++17
// about: A kernel reads a member of an anonymous union at namespace scope.
static union { int bits; float real; };
__global__ void peek(int *v) { *v = bits; }  // expect: error unsupported-in-device-code
