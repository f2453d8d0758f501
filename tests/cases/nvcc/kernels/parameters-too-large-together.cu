// build: nvcc -std=c++17
// about: No one parameter is too large, but their sum is.
struct Table { float entries[4096]; };
__global__ void blend(Table a, Table b, float* out) {  // expect: error kernel-parameters-too-large
  *out = a.entries[threadIdx.x] + b.entries[threadIdx.x];
}
