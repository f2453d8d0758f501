// build: nvcc -std=c++17
// about: In the faulty twin, a kernel is declared again as a device function. Here it is a kernel both times.
__global__ void step(int *);
__global__ void step(int *v) { *v = 1; }
