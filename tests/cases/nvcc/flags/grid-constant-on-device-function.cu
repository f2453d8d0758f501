// build: nvcc
// about: __grid_constant__ is only for a kernel's parameter
struct Box { int a[4]; };
__device__ int first(const __grid_constant__ Box box) { return box.a[0]; } // expect: error invalid-kernel-declaration
