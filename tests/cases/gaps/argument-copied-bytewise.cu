// build: nvcc -std=c++17
// about: A kernel's argument points into itself, and the launch copies its bytes.
struct Cursor { int cell, *at; __host__ __device__ Cursor() : cell(0), at(&cell) {} };
__global__ void peek(Cursor cursor, int *out) { *out = *cursor.at; }  // gap: missed hazard
