// build: nvcc -std=c++17 -w
// about: clang rejects the arithmetic, which nvcc accepts, and so cannot choose among the overloads.
__device__ int peek(const void *address) { return 1; }
__device__ int peek(int offset) { return 2; }
__global__ void load(void *base, int *out) { *out = peek(base + 4); } // gap: extra information incomplete-analysis
