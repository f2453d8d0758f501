// build: nvcc -std=c++17
// about: A structured binding has a memory space.
struct Extent { int rows, columns; };
__device__ auto [rows, columns] = Extent{4, 5};  // expect: error invalid-memory-space
