// build: nvcc -std=c++17
// about: A parameter has a memory space.
__device__ int first(__shared__ int *tile) { return *tile; }  // expect: warning ignored-specifier
