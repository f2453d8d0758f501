// build: nvcc -gencode arch=compute_80,code=sm_90a
// about: The limit is that of the GPU which the PTX is assembled for.
__global__ void stage(char *v, int at) {
    __shared__ char tile[60000];
    tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    v[threadIdx.x] = tile[at];
}
