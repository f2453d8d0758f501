// build: nvcc -std=c++17
// about: A lambda in a member initializer or a default argument runs wherever that is used.
struct Seeded { int seed = [] { return 7; }(); };
__device__ int scaled(int by = [] { return 2; }()) { return by; }
__global__ void start(int *out) { Seeded seeded; *out = seeded.seed * scaled(); }
