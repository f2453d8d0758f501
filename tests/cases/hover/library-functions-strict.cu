// build: nvcc -std=c++17
// about: Library functions have spaces too.
#include <algorithm>
__global__ void reduce(float *v) {
    *v = sqrtf(*v); // hover: sqrtf = __host__ __device__
    atomicAdd(v, 1.f); // hover: atomicAdd = __device__
    __syncthreads(); // hover: __syncthreads = __device__
}
int wider(int a, int b) { return std::max(a, b); } // hover: max = __host__
