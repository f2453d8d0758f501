// build: nvcc -std=c++17
// about: A variable's hover gives its memory space.
__constant__ float gain; // hover: gain = __constant__
__device__ int hits; // hover: hits = __device__
__global__ void stage(float *v) {
    __shared__ float tile[32]; // hover: tile = __shared__
    tile[0] = *v; // hover: tile = __shared__
    *v = gain * tile[0]; // hover: gain = __constant__
    hits = 1; // hover: hits = __device__
}
