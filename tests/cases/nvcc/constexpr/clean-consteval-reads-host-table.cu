// build: nvcc -std=c++20
// about: A consteval function gets no device code, whatever its specifiers.
constexpr int steps[] = {1, 2, 4};
__device__ consteval int step(int level) { return steps[level]; }
__global__ void walk(int *out) { *out = step(1); }
int on_host() { return step(2); }
