// build: nvcc -std=c++17 -rdc=true
// about: The declaration has another specifier than the definition.
__device__ int counts[8];
