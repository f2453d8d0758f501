// build: nvcc -std=c++17
// about: A kernel must return void.
__global__ int count(const int* v) {  // expect: error invalid-kernel-declaration
  return v[0];  // allow
}
