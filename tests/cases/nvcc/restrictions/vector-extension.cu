// build: nvcc -std=c++17
// about: A kernel computes with GCC's vector extension.
typedef float Lanes __attribute__((vector_size(16)));
__global__ void add(Lanes *v) { v[0] = v[1] + v[2]; }  // expect: error unsupported-in-device-code
