// build: nvcc -std=c++17 -rdc=true
// about: A variable's definition has another memory space than its declaration.
extern __constant__ float gain;
__device__ float gain = 2;  // expect: warning invalid-memory-space
