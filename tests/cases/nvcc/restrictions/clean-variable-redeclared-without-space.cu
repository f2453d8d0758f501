// build: nvcc -std=c++17 -rdc=true
// about: In the faulty twin, a variable's definition leaves out its declaration's memory space. Here it repeats it.
extern __device__ float gain;
__device__ float gain = 2;
