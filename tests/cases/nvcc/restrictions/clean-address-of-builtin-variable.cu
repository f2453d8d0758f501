// build: nvcc -std=c++17
// about: In the faulty twin, a kernel takes the address of threadIdx. Here it takes that of a copy.
__global__ void axis(unsigned *v) { uint3 thread = threadIdx; const uint3 *at = &thread; *v = at->x; }
