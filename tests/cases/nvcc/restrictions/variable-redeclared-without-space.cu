// build: nvcc -std=c++17 -rdc=true
// about: A variable's definition leaves out its declaration's memory space.
extern __device__ float gain;
float gain = 2;  // expect: warning invalid-memory-space
