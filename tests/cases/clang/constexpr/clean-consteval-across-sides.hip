// build: hipcc -std=c++20 --offload-arch=gfx90a
// about: Either side may call a consteval function of the other.
#include <hip/hip_runtime.h>

__device__ consteval int lanes() { return 64; }
__host__ consteval int cores() { return 8; }
struct Width { int size; __device__ consteval Width(int v) : size(v) {} };
__host__ __device__ int both() { return lanes() + cores(); }
__global__ void count(int *out) { *out = cores() + both(); }
int total() { return lanes() + both() + Width(2).size; }
