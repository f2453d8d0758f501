// build: nvcc -std=c++17
// about: A specifier counts wherever it is spelled.
#define PORTABLE __host__ __device__ __forceinline__
#define KERNEL(name) __global__ void name(int *out)
PORTABLE int twice(int v) { return 2 * v; } // hover: twice = __host__ __device__
KERNEL(fill) { // hover: fill = __global__
    *out = twice(1); // hover: twice = __host__ __device__
}
