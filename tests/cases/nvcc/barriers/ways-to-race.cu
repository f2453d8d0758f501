// build: nvcc -std=c++17 -arch=sm_90
// about: races are found in two dimensions, in dynamic memory, through helpers, and with no launch in sight
constexpr int side = 16;
__global__ void transpose(float *out, const float *in, int width) {
    __shared__ float tile[side][side + 1];
    int x = blockIdx.x * side + threadIdx.x, y = blockIdx.y * side + threadIdx.y;
    if (x < width && y < width) tile[threadIdx.y][threadIdx.x] = in[y * width + x];
    if (x < width && y < width) out[y * width + x] = tile[threadIdx.x][threadIdx.y]; // expect: hazard shared-memory-race
}
__global__ void multiply(float *out, const float *a, const float *b, int width) {
    __shared__ float left[side][side], right[side][side];
    float sum = 0;
    for (int start = 0; start < width; start += side) {
        left[threadIdx.y][threadIdx.x] = a[start + threadIdx.x];
        right[threadIdx.y][threadIdx.x] = b[start + threadIdx.y]; // expect: hazard shared-memory-race
        __syncthreads();
        for (int k = 0; k < side; k++) sum += left[threadIdx.y][k] * right[k][threadIdx.x];
    }
    out[threadIdx.y * width + threadIdx.x] = sum;
}
__global__ void reduce(float *out, const float *in) {
    extern __shared__ float partial[];
    unsigned me = threadIdx.x;
    partial[me] = in[me];
    __syncthreads();
    for (unsigned half = blockDim.x / 2; half > 0; half >>= 1)
        if (me < half) partial[me] += partial[me + half]; // expect: hazard shared-memory-race
    if (me == 0) *out = 0;
}
void start(float *out, const float *in) { reduce<<<1, 256, 1024>>>(out, in); }
__global__ void scan(int *cells) {
    __shared__ int sums[256];
    sums[threadIdx.x] = cells[threadIdx.x];
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        if (threadIdx.x >= step) sums[threadIdx.x] += sums[threadIdx.x - step]; // expect: hazard shared-memory-race
    }
    cells[threadIdx.x] = 0;
}
__global__ void count(int *out) {
    __shared__ int total;
    if (threadIdx.x == 0) total = 0;
    __syncthreads();
    atomicAdd(&total, 1);
    if (threadIdx.x == 0) *out = total; // expect: hazard shared-memory-race
}
__device__ void put(int *tile, int value) { tile[threadIdx.x] = value; }
__device__ int take(const int *tile) { return tile[threadIdx.x ^ 64]; }
__global__ void through_helpers(int *cells) {
    __shared__ int tile[128];
    put(tile, cells[threadIdx.x]);
    __syncwarp();
    cells[threadIdx.x] = take(tile); // expect: hazard shared-memory-race
}
void start(int *cells) { through_helpers<<<1, 128>>>(cells); }
__global__ void bodies(const float4 *places, float *pulls, int count) {
    __shared__ float4 tile[128];
    for (int start = 0; start < count; start += 128) {
        tile[threadIdx.x] = places[start + threadIdx.x]; // expect: hazard shared-memory-race
        __syncthreads();
        for (int at = 0; at < 128; at++) pulls[threadIdx.x] += tile[at].x;
    }
}
__global__ void histogram(const unsigned char *bytes, int *counts) {
    __shared__ int bins[256];
    bins[threadIdx.x] = 0;
    atomicAdd(&bins[bytes[threadIdx.x]], 1); // expect: hazard shared-memory-race
    __syncthreads();
    counts[threadIdx.x] = bins[threadIdx.x];
}
