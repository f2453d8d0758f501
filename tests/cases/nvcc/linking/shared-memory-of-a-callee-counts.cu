// build: nvcc -std=c++17
// about: A kernel and the function that it calls pass 48 KiB together.
__device__ float stage(float v, int at) {
    __shared__ float inner[8000]; // expect: error too-much-static-memory
    inner[threadIdx.x] = v;
    __syncthreads();
    return inner[at];
}
__global__ void both(float *v, int at) {
    __shared__ float outer[6000];
    outer[threadIdx.x] = stage(*v, at);
    __syncthreads();
    *v = outer[at];
}
