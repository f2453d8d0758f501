// build: nvcc -std=c++20 --extended-lambda
// about: A consteval function runs in the compiler, so either side may call it.
consteval int cube(int v) { return v * v * v; } // hover: cube = __host__ __device__
__global__ void volume(int *out) { *out = cube(3); } // hover: cube = __host__ __device__
