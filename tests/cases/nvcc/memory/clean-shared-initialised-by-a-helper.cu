// build: nvcc -std=c++17
// about: The dropped initializers do not matter if a function that can write the variable gets it first.
struct Tally { int hits = 0; __device__ void reset() { hits = 0; } };
__device__ void clear(Tally &tally) { tally.hits = 0; }
__global__ void by_reference(int *out) { __shared__ Tally tally; clear(tally); *out = tally.hits; }
__global__ void by_method(int *out) { __shared__ Tally tally; tally.reset(); *out = tally.hits; }
