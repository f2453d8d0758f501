// build: nvcc -std=c++17
// about: In the faulty twin, a kernel assigns to threadIdx. Here it assigns to a copy.
__global__ void shift(int *v) { uint3 thread = threadIdx; thread.x = 1; *v = thread.x; }
