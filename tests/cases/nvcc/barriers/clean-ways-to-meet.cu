// build: nvcc -std=c++17 -arch=sm_90
// about: threads meet in ways that are and are not seen, or need not meet
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
extern __device__ void elsewhere();
__global__ void by_group(int *cells) {
    __shared__ int tile[256];
    cg::thread_block block = cg::this_thread_block();
    tile[threadIdx.x] = cells[threadIdx.x];
    block.sync();
    int other = tile[255 - threadIdx.x];
    cg::sync(block);
    tile[threadIdx.x] = other;
}
__global__ void by_assembly(int *cells) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    asm volatile("bar.sync 1, 256;");
    cells[threadIdx.x] = tile[255 - threadIdx.x];
}
__global__ void by_vote(int *cells) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    if (__syncthreads_count(cells[threadIdx.x])) cells[threadIdx.x] = tile[255 - threadIdx.x];
}
__global__ void by_flag(int *cells) {
    __shared__ int value;
    __shared__ volatile int is_ready;
    if (threadIdx.x == 0) is_ready = 0;
    __syncthreads();
    if (threadIdx.x == 0) { value = 7; __threadfence_block(); is_ready = 1; }
    while (!is_ready) {}
    cells[threadIdx.x] = value;
}
__global__ void if_there_are_warps(int *cells, bool has_warps) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    if (has_warps) __syncthreads();
    cells[threadIdx.x] = tile[threadIdx.x / 2];
}
__global__ void in_a_late_round(int *cells) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    for (int round = 0; round < 64; round++)
        if (round == 40) __syncthreads();
    cells[threadIdx.x] = tile[255 - threadIdx.x];
}
__global__ void within_each_warp(int *cells) {
    __shared__ int tile[256];
    tile[threadIdx.x] = cells[threadIdx.x];
    __syncwarp();
    cells[threadIdx.x] = tile[threadIdx.x ^ 7];
    __syncthreads();
}
__global__ void in_one_warp(int *cells) {
    __shared__ int tile[1024];
    tile[threadIdx.x] = cells[threadIdx.x];
    __syncwarp();
    cells[threadIdx.x] = tile[threadIdx.x + 16];
}
__global__ void all_write_one_value(int *cells, int scale) {
    __shared__ int factor;
    factor = scale;
    cells[threadIdx.x] *= factor;
    __syncthreads();
}
__global__ void one_mode_or_the_other(int *cells, int mode) {
    __shared__ int tile[256];
    if (mode == 0) tile[threadIdx.x] = 1;
    if (mode == 1) cells[threadIdx.x] = tile[255 - threadIdx.x];
    __syncthreads();
}
struct Pair { int key, value; };
__global__ void other_members(int *cells) {
    __shared__ Pair pairs[256];
    pairs[threadIdx.x].key = cells[threadIdx.x];
    __syncthreads();
    pairs[threadIdx.x].value = pairs[255 - threadIdx.x].key;
}
__global__ void swapped_buffers(int *cells) {
    __shared__ int one[256], other[256];
    int *from = one, *to = other;
    from[threadIdx.x] = cells[threadIdx.x];
    for (int step = 1; step < 256; step *= 2) {
        __syncthreads();
        to[threadIdx.x] = from[threadIdx.x] + (threadIdx.x >= step ? from[threadIdx.x - step] : 0);
        int *was = from; from = to; to = was;
    }
    cells[threadIdx.x] = from[threadIdx.x];
}
__global__ void barrier_in_each_arm(int *cells) {
    __shared__ int tile[256];
    if (threadIdx.x < 128) { tile[threadIdx.x] = 1; __syncthreads(); } else { __syncthreads(); cells[threadIdx.x] = tile[0]; }
    __syncthreads();
}
__global__ void the_others_end(int *cells, int count) {
    __shared__ int tile[256];
    if (threadIdx.x < count) {
        tile[threadIdx.x] = cells[threadIdx.x];
        __syncthreads();
        cells[threadIdx.x] = tile[0];
        __syncthreads();
    }
}
__global__ void whole_blocks(int *cells, int count) {
    if (blockIdx.x * blockDim.x + threadIdx.x < count) __syncthreads();
    __syncthreads();
}
void start(int *cells) { whole_blocks<<<4, 256>>>(cells, 1024); }
__global__ void rows_of_warps(int *cells, int rows) {
    int value = cells[threadIdx.x];
    if (threadIdx.y < rows) value += __shfl_down_sync(0xffffffff, value, 1);
    if (threadIdx.x / 32 < rows) value += __shfl_down_sync(0xffffffff, value, 1);
    if (threadIdx.x < 16) value += __shfl_down_sync(0xffff, value, 1, 16);
    __syncthreads();
    cells[threadIdx.x] = value;
}
__global__ void peeks_before_an_atomic(int *cells) {
    __shared__ int most;
    if (threadIdx.x == 0) most = 0;
    __syncthreads();
    for (int round = 0; most < 100; round++) atomicMax(&most, cells[round * 256 + threadIdx.x]);
}
__global__ void count_of_whole_rounds(int *cells, int count) {
    for (int at = threadIdx.x; at < count; at += 256) __syncthreads();
    __syncthreads();
}
__global__ void histogram_for_each_warp(const unsigned char *bytes) {
    __shared__ int bins[256];
    bins[threadIdx.x] = 0;
    __syncwarp();
    atomicAdd(&bins[threadIdx.x / 32 * 32 + bytes[threadIdx.x] % 32], 1);
    __syncthreads();
}
__global__ void tiles(int *cells, int count) {
    __shared__ int tile[128];
    for (int at = blockIdx.x; at < count; at += gridDim.x) {
        tile[threadIdx.x] = cells[at * 128 + threadIdx.x];
        __syncthreads();
        cells[at * 128 + threadIdx.x] = tile[127 - threadIdx.x];
    }
}
void one_round_each(int *cells, int count) {
    tiles<<<64, 128>>>(cells, 64);
    tiles<<<count, 128>>>(cells, count);
    if (count <= 1) tiles<<<1, 128>>>(cells, count);
}
__global__ void warps(int *cells, int count) {
    if (blockIdx.x * blockDim.x + threadIdx.x < count) __syncwarp();
    __syncthreads();
}
void whole_warps(int *cells, int rows, int count) {
    warps<<<rows, 256>>>(cells, rows * 32);
    if (count % 32 == 0) warps<<<rows, 256>>>(cells, count);
}
__global__ void rows_of_sixteen_threads(int *cells) {
    __shared__ int square[16 * 16];
    for (int row = 0; row < 16; row++) square[row * 16 + threadIdx.x] = cells[row * 16 + threadIdx.x];
    __syncthreads();
    square[16 + threadIdx.x] -= square[threadIdx.x];
}
__global__ void reads_in_vain(int *cells) {
    __shared__ int first;
    int sum = cells[threadIdx.x];
    if (threadIdx.x == 0) first = sum;
    sum = sum + first;
    __syncthreads();
    cells[threadIdx.x] = first;
}
__global__ void filled_only_if_told(int *cells, bool refills) {
    __shared__ int tile[256];
    tile[threadIdx.x] = 0;
    __syncthreads();
    if (refills) tile[threadIdx.x] = 0;
    cells[threadIdx.x] = tile[255 - threadIdx.x];
}
