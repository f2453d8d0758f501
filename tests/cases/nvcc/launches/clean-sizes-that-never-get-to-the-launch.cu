// build: nvcc -std=c++17 -arch=sm_90
// about: a size that would fail is changed or turned away first, in ways that are and are not seen
#include <algorithm>
#include <cstdio>
#include <cstdlib>
__global__ void fill(int *cells) { cells[threadIdx.x] = 1; }
__global__ void stage(int *cells, bool staging) {
    extern __shared__ int staged[];
    if (staging) staged[threadIdx.x] = cells[threadIdx.x];
}
__global__ void large(int *cells) { *cells = 0; }
bool fits(int threads);
void adjust(int *threads);
int preferred();

void clamped(int *cells) { fill<<<1, std::min(4096, 1024)>>>(cells); }
void asked(int *cells) {
    int threads = 2048;
    if (fits(threads)) fill<<<1, threads>>>(cells);
}
void adjusted(int *cells) {
    int threads = 2048;
    adjust(&threads);
    fill<<<1, threads>>>(cells);
}
void read_in(int *cells) {
    int threads = 0;
    if (scanf("%d", &threads) == 1) fill<<<1, threads>>>(cells);
}
void against_the_device(int *cells, const cudaDeviceProp &device) {
    int threads = 2048;
    if (threads > device.maxThreadsPerBlock) exit(1);
    fill<<<1, threads>>>(cells);
}
void halved(int *cells, int most) {
    int threads = 4096;
    while (threads > most) threads /= 2;
    fill<<<1, threads>>>(cells);
}
void counted(int *cells, const int *flags, int count) {
    int blocks = 0;
    for (int at = 0; at < count; at++)
        if (flags[at]) blocks++;
    fill<<<blocks, 32>>>(cells);
}
void changed_in_a_late_round(int *cells) {
    int threads = 2048;
    for (int round = 0; round < 100; round++) {
        if (round > 50) fill<<<1, threads>>>(cells);
        if (round == 20) threads = 256;
    }
}
void shrinking(int *cells, int least) {
    for (int count = 1000; count > least; count /= 256) fill<<<count / 256, 256>>>(cells);
}
void start(int *cells, int count, bool in_one_block) {
    if (in_one_block)
        fill<<<1, count>>>(cells);
    else
        fill<<<count / 256, 256>>>(cells);
}
void chosen(int *cells, bool in_one_block) { start(cells, 1 << 20, in_one_block); }
void by_case(int *cells, int size) {
    int threads = 0;
    switch (size) {
    case 1: threads = 32; break;
    case 2: threads = 64; break;
    }
    fill<<<1, threads>>>(cells);
}
void by_lambda(int *cells, int *sizes) {
    int threads = 0;
    std::for_each(sizes, sizes + 4, [&](int size) { threads += size; });
    fill<<<1, threads>>>(cells);
}
void by_reference(int *cells) {
    dim3 block(2048);
    unsigned &width = block.x;
    width = 128;
    fill<<<1, block>>>(cells);
}
void by_union(int *cells) {
    union { int threads; short halves[2]; } size;
    size.threads = 1 << 16;
    size.halves[1] = 0;
    size.halves[0] = 64;
    fill<<<1, size.threads>>>(cells);
}
void by_jump(int *cells) {
    int threads = 4096;
again:
    if (threads > 1024) {
        threads /= 2;
        goto again;
    }
    fill<<<1, threads>>>(cells);
}
void by_occupancy(int *cells) {
    int blocks = 0, threads = 0;
    cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, fill);
    fill<<<blocks, threads>>>(cells);
}
struct Settings { int threads = 256; };
void by_default_member(int *cells, bool is_wide) {
    Settings settings;
    if (is_wide && preferred()) settings.threads = 0;
    fill<<<1, settings.threads>>>(cells);
}
template <int Threads> void sized(int *cells) { fill<<<1, Threads>>>(cells); }
template <int Threads> void if_allowed(int *cells) {
    if (Threads <= 1024) sized<Threads>(cells);
}
void never_run(int *cells) { if_allowed<2048>(cells); }

void not_staging(int *cells) { stage<<<1, 32>>>(cells, false); }
void staging_if_told(int *cells, bool staging) { stage<<<1, 32, staging ? 128 : 0>>>(cells, staging); }
void set_up() { cudaFuncSetAttribute(large, cudaFuncAttributeMaxDynamicSharedMemorySize, 65536); }
void set_up_elsewhere(int *cells) { large<<<1, 32, 65536>>>(cells); }
void after_a_comma(int *cells) {
    int threads = 2048;
    (preferred(), threads) = 256;
    fill<<<1, threads>>>(cells);
}
