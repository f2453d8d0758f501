// build: nvcc -std=c++17
// about: In the faulty twin, a kernel's argument points into itself, and the launch copies its bytes. Here it holds an offset.
struct Cursor { int cell, at; __host__ __device__ Cursor() : cell(0), at(0) {} };
__global__ void peek(Cursor cursor, int *out) { *out = cursor.at; }
