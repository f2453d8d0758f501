// build: nvcc -std=c++17 -arch=sm_90
// about: queued work is followed through loops, members, globals, helpers and streams
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <numeric>
#define CHECK(call) do { cudaError_t status = call; if (status != cudaSuccess) { puts(cudaGetErrorString(status)); exit(1); } } while (0)
__global__ void scale(float *values, int count) {
    for (int at = blockIdx.x * blockDim.x + threadIdx.x; at < count; at += gridDim.x * blockDim.x) values[at] *= 2;
}
__global__ void produce(int *cells) { cells[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void consume(const int *cells, int *total) { atomicAdd(total, cells[threadIdx.x]); }
__managed__ int hits;
__global__ void hit() { atomicAdd(&hits, 1); }
struct Result { int found, checked; };
__global__ void search(Result *result) { result->found = 1; }

float in_a_loop(int count, int repeats) {
    float *values, sum = 0;
    CHECK(cudaMallocManaged(&values, count * sizeof(float)));
    for (int round = 0; round < repeats; round++) scale<<<(count + 255) / 256, 256>>>(values, count);
    CHECK(cudaGetLastError());
    std::cout << "done" << std::endl;
    for (int at = 0; at < count; at++) sum += values[at]; // expect: hazard missing-wait
    return sum;
}
int last_element() {
    int *cells;
    cudaMallocManaged(&cells, 4096);
    produce<<<4, 256>>>(cells);
    return cells[1023]; // expect: hazard missing-wait
}
int managed_variable() {
    hit<<<1, 32>>>();
    return hits; // expect: hazard missing-wait
}
int member() {
    Result *result;
    cudaMallocManaged(&result, sizeof(Result));
    search<<<1, 1>>>(result);
    return result->found; // expect: hazard missing-wait
}
static void start(int *cells) { produce<<<1, 32>>>(cells); }
static void show(const int *cells) { printf("%d\n", cells[3]); }
void in_helpers() {
    int *cells;
    cudaMallocManaged(&cells, 4096);
    start(cells);
    show(cells); // expect: hazard missing-wait
}
int by_algorithm() {
    int *cells;
    cudaMallocManaged(&cells, 4096);
    produce<<<1, 32>>>(cells);
    return std::accumulate(cells, cells + 32, 0); // expect: hazard missing-wait
}
struct Counter {
    int *cells;
    Counter() { cudaMallocManaged(&cells, 4096); }
    void count() { produce<<<1, 32>>>(cells); }
    int first() const { return *cells; }
};
int in_methods() {
    Counter counter;
    counter.count();
    return counter.first(); // expect: hazard missing-wait
}
void refills_the_source(cudaStream_t stream) {
    int *on_gpu, *pinned;
    cudaMalloc(&on_gpu, 4096);
    cudaMallocHost(&pinned, 4096);
    for (int batch = 0; batch < 4; batch++) {
        memset(pinned, batch, 4096); // expect: hazard missing-wait
        cudaMemcpyAsync(on_gpu, pinned, 4096, cudaMemcpyHostToDevice, stream);
    }
}
int registered() {
    int *on_gpu, *copy = (int *)malloc(4096);
    cudaMalloc(&on_gpu, 4096);
    cudaHostRegister(copy, 4096, 0);
    cudaMemcpyAsync(copy, on_gpu, 4096, cudaMemcpyDeviceToHost);
    return copy[10]; // expect: hazard missing-wait
}
void two_streams(int *total) {
    int *cells;
    cudaStream_t streams[2];
    cudaMalloc(&cells, 4096);
    for (int index = 0; index < 2; index++) cudaStreamCreate(&streams[index]);
    produce<<<1, 32, 0, streams[0]>>>(cells);
    consume<<<1, 32, 0, streams[1]>>>(cells, total); // expect: hazard missing-wait
}
static void start_on(int *cells, cudaStream_t stream) { produce<<<1, 32>>>(cells); } // expect: hazard launch-on-wrong-stream
int stream_not_passed_on() {
    int *cells;
    cudaStream_t stream;
    cudaMallocManaged(&cells, 4096);
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    start_on(cells, stream);
    cudaStreamSynchronize(stream);
    return *cells;
}
int read_after_free() {
    int *cells;
    cudaMallocManaged(&cells, 4096);
    cudaFree(cells);
    return *cells; // expect: hazard use-after-free
}
void copy_after_free(int *on_gpu, int *copy) {
    CHECK(cudaFree(on_gpu));
    CHECK(cudaMemcpy(copy, on_gpu, 4, cudaMemcpyDeviceToHost)); // expect: hazard use-after-free
}
void freed_twice() {
    int *cells, *others;
    cudaMalloc(&cells, 4096);
    cudaMalloc(&others, 4096);
    cudaFree(cells);
    cudaFree(cells); // expect: hazard use-after-free
}
int mapped() {
    int *pinned, *on_gpu;
    cudaHostAlloc(&pinned, 4096, cudaHostAllocMapped);
    cudaHostGetDevicePointer(&on_gpu, pinned, 0);
    produce<<<1, 32>>>(on_gpu);
    return *pinned; // expect: hazard missing-wait
}
void uploads_on_its_stream(int *cells, const int *source, int *total, cudaStream_t stream) {
    cudaMemcpyAsync(cells, source, 128, cudaMemcpyHostToDevice, stream);
    consume<<<1, 32>>>(cells, total); // expect: hazard launch-on-wrong-stream
}
static void sum(const int *cells, int *total, cudaStream_t stream = 0) { consume<<<1, 32, 0, stream>>>(cells, total); }
void leaves_the_stream_out(int *cells, int *total, cudaStream_t stream) {
    cudaMemsetAsync(cells, 0, 128, stream);
    sum(cells, total); // expect: hazard launch-on-wrong-stream
}
