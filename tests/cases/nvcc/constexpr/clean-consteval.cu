// build: nvcc -std=c++20
// about: A consteval function needs no annotation.
consteval int tile_size(int n) { return 2 * n; }
__global__ void measure(int* out) { *out = tile_size(4); }
