// build: nvcc -std=c++17
// about: In the faulty twin, a kernel reads a member of an anonymous union at namespace scope. Here the union has a name.
static __device__ union { int bits; float real; } word;
__global__ void peek(int *v) { *v = word.bits; }
