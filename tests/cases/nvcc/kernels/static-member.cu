// build: nvcc -std=c++17
// about: nvcc rejects a kernel as a static member, which clang accepts.
struct Filter {
  static __global__ void run(float* v) { *v = 0; }  // expect: error invalid-kernel-declaration
};
