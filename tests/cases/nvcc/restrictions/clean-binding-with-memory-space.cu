// build: nvcc -std=c++17
// about: In the faulty twin, a structured binding has a memory space. Here the object that it would name has.
struct Extent { int rows, columns; };
__device__ Extent extent = Extent{4, 5};
