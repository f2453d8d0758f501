// build: nvcc -std=c++17 -arch=sm_90
// about: only the threads that add reach the barrier, and the others go on
__global__ void work(int *cells) {
    __shared__ int tile[256];
    int me = threadIdx.x;
    tile[me] = cells[me];
    __syncthreads();
    for (int half = 128; half > 0; half /= 2) {
        if (me < half) {
            tile[me] += tile[me + half]; // allow
            __syncthreads(); // expect: hazard divergent-barrier
        }
    }
    cells[me] = tile[0]; // allow
}
