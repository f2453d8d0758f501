// build: nvcc -arch=sm_120a
// about: This family has less shared memory than sm_90a.
__global__ void stage(char *v, int at) {
    __shared__ char tile[120000]; // expect: error too-much-static-memory
    tile[threadIdx.x] = v[threadIdx.x];
    __syncthreads();
    v[threadIdx.x] = tile[at];
}
