// build: nvcc -std=c++17
// about: An inline __device__ variable with external linkage needs -rdc.
inline __device__ int bucket_sizes[6]; // expect: error needs-separate-compilation
__global__ void fill_buckets() { bucket_sizes[threadIdx.x] = 1; }
