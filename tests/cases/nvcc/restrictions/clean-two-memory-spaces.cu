// build: nvcc -std=c++17
// about: In the faulty twin, a variable is in two memory spaces. Here __device__ may stand beside another.
__constant__ __device__ int bins[4];
