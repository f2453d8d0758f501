// build: nvcc -std=c++17
// about: A kernel is in an inline unnamed namespace.
inline namespace {
__global__ void clear(int *v) { *v = 0; }  // expect: error invalid-kernel-declaration
}
