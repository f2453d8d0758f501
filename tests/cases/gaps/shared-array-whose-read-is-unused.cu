// build: nvcc -std=c++17
// about: The optimizer also removes an array whose only read has no effect.
__global__ void stage(float *v, int at) {
    __shared__ float front[8192], back[8193]; // gap: extra error too-much-static-memory
    float *buffers[] = {front, back};
    buffers[0][at] = *v;
    __syncthreads();
    *v = buffers[0][1];
}
