// build: nvcc -std=c++17 -rdc=true
// about: Each of several variables in one declaration has its memory space.
extern __constant__ float gain, bias;
__device__ __constant__ float gain = 1, bias = 0;
