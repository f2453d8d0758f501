// build: nvcc -std=c++17
// about: The address of a __managed__ variable is known only at run time, so it cannot initialize a __device__ variable.

__managed__ int budget = 8;
__device__ int *remaining = &budget; // expect: error invalid-device-initializer

__global__ void spend() { atomicSub(remaining, 1); }
