// build: nvcc -std=c++17
// about: Exactly 32764 bytes of parameters fit.
struct Table { int entries[8189]; };
__global__ void pick(int* out, Table table) { *out = table.entries[threadIdx.x]; }
