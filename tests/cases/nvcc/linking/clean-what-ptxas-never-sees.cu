// build: nvcc -std=c++17 -arch=sm_90a
// about: Declarations that no kernel needs, and the larger limit of sm_90a.
__device__ int elsewhere();
__device__ int unused() { return elsewhere(); }
static inline __device__ int counter;
extern __shared__ float dynamic[];
__global__ void stage(float *v, int at) {
    __shared__ float tile[20000];
    if (false) *v = elsewhere();
    tile[threadIdx.x] = dynamic[counter];
    __syncthreads();
    *v = tile[at];
}
