// build: nvcc -std=c++17 -arch=sm_90
// about: a warp's upper lanes may read past its part when only the first lane's sum is used, but the first lane may not
__global__ void sum_each_warp(const float *in, float *sums) {
    __shared__ volatile float parts[128 + 16];
    float sum = parts[threadIdx.x] = in[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) parts[threadIdx.x] = sum = sum + parts[threadIdx.x + step];
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = sum;
}
__global__ void sum_between_barriers(const float *in, float *sums) {
    __shared__ float parts[128 + 16];
    parts[threadIdx.x] = in[threadIdx.x];
    for (int step = 16; step > 0; step /= 2) {
        __syncthreads();
        parts[threadIdx.x] += parts[threadIdx.x + step];
    }
    if (threadIdx.x % 32 == 0) sums[threadIdx.x / 32] = parts[threadIdx.x];
}
__global__ void shift_in_place(float *cells) {
    __shared__ float tile[128];
    tile[threadIdx.x] = cells[threadIdx.x];
    __syncthreads();
    if (threadIdx.x < 127) tile[threadIdx.x] = tile[threadIdx.x + 1]; // expect: hazard shared-memory-race
    __syncthreads();
    cells[threadIdx.x] = tile[threadIdx.x];
}
__global__ void reuse_for_totals(float *cells) {
    __shared__ float tile[128];
    tile[threadIdx.x] = cells[threadIdx.x];
    __syncthreads();
    float own = tile[threadIdx.x];
    if (threadIdx.x % 32 == 31) tile[threadIdx.x / 32] = own; // expect: hazard shared-memory-race
    __syncthreads();
    cells[threadIdx.x] = tile[0];
}
__global__ void sum_both_warps(const float *in, float *sums) {
    __shared__ volatile float parts[64];
    parts[threadIdx.x] = in[threadIdx.x];
    if (threadIdx.x < 32) sums[threadIdx.x] = parts[threadIdx.x + 32]; // expect: hazard shared-memory-race
}
void start(const float *in, float *sums) {
    sum_each_warp<<<1, 128>>>(in, sums);
    sum_between_barriers<<<1, 128>>>(in, sums);
    shift_in_place<<<1, 128>>>(sums);
    reuse_for_totals<<<1, 128>>>(sums);
    sum_both_warps<<<1, 64>>>(in, sums);
}
