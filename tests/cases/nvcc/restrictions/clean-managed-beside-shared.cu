// build: nvcc -std=c++17
// about: In the faulty twin, a managed variable is also __shared__. Here it is also __device__.
__managed__ __device__ int bins[4];
