// build: nvcc -std=c++17 -arch=sm_80
// about: ptxas rejects more than 48 KiB of static shared memory (it names no line)
template <int Rows> __global__ void stage(float *v, int at) { // allow
    __shared__ float tile[Rows][128]; // expect: error too-much-static-memory
    tile[threadIdx.y][threadIdx.x] = v[threadIdx.x]; // allow
    __syncthreads();
    v[threadIdx.x] = tile[at][threadIdx.x];
}

void run_stage(float *v) { stage<128><<<1, 128>>>(v, 0); } // allow
