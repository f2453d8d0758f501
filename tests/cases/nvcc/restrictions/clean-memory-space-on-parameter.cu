// build: nvcc -std=c++17
// about: In the faulty twin, a parameter has a memory space. Here it has none.
__device__ int first(int *tile) { return *tile; }
