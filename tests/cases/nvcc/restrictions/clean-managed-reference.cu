// build: nvcc -std=c++17
// about: In the faulty twin, a managed variable is a reference. Here it is a pointer.
__device__ int hits;
__managed__ int *alias;
