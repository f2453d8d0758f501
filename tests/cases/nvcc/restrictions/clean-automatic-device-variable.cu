// build: nvcc -std=c++17
// about: In the faulty twin, a kernel declares a __device__ variable that is not static. Here it is static.
__global__ void count(int *out) { static __device__ int calls; *out = ++calls; }
