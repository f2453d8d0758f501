// build: nvcc -std=c++17
// about: A reference may bind to a built-in variable, though its address cannot be taken.
__device__ unsigned first(const uint3 &at) { return at.x; }
__global__ void axis(unsigned *v) { *v = first(threadIdx); }
