// build: nvcc -std=c++17
// about: nvcc looks a member of a class template up only when it instantiates the function.
template <class T> struct Cell {
  const int id;
  __device__ int stale() { return this->removed; }
  __device__ void operator=(Cell other) { id = other.id; }
};
__global__ void read(Cell<int> cell, int *out) { *out = cell.id; }
