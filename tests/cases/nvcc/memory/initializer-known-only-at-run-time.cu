// build: nvcc -std=c++17
// about: A const variable need not be a constant, and shared memory has no fixed address.
int measure();
const int limit = measure();
__shared__ int scratch;
__device__ int table[4];
__device__ int *second = table + 1;
__device__ int copy = limit; // expect: error invalid-device-initializer
__device__ int *into_shared = &scratch; // expect: error invalid-device-initializer
