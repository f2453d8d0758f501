// build: nvcc -std=c++17
// about: In a template nvcc checks a non-dependent device call only if it is written with parentheses.
struct Row { int first; __device__ int operator[](int i) const { return first + i; } __device__ operator long() const { return first; } };
template <class T> __host__ __device__ T second(Row row) { long base = row; return row[1] - base; }
__global__ void read(Row row, int *out) { *out = second<int>(row); }
