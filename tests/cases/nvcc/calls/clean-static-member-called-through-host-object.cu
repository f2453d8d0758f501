// build: nvcc -std=c++17
// about: The object of a static member call is not used.
struct Limits { __device__ static int lanes() { return 32; } };
Limits limits;
__global__ void query(int *out) { *out = limits.lanes(); }
