// build: nvcc -std=c++17
// about: A memory space on a data member is ignored with a warning.
struct Buffer {
  __device__ float* data;  // expect: warning ignored-specifier
  int size;
};
