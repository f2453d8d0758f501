// build: nvcc -std=c++17 -arch=sm_90
// about: the host waits in ways that are and are not seen, or uses memory that the work leaves alone
#include <cstdlib>
#include <functional>
#include <memory>
#include <utility>
__global__ void produce(int *cells) { cells[blockIdx.x * blockDim.x + threadIdx.x] = 1; }
__global__ void produce_some(int *cells, int from, int to) {
    int at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at >= from && at < to) cells[at] = 1;
}
__global__ void consume(const int *cells, int *total) { atomicAdd(total, cells[threadIdx.x]); }
struct Result { int found, checked; };
__global__ void search(Result *result) { result->found = 1; }
void elsewhere();
struct Scope { ~Scope() { cudaDeviceSynchronize(); } };
struct Waiter { virtual void wait() = 0; };
static int *managed() {
    int *cells;
    cudaMallocManaged(&cells, 1 << 20);
    return cells;
}

int in_another_file() { int *cells = managed(); produce<<<1, 32>>>(cells); elsewhere(); return *cells; }
int in_a_destructor() { int *cells = managed(); { Scope scope; produce<<<1, 32>>>(cells); } return *cells; }
int in_a_temporary() { int *cells = managed(); produce<<<1, 32>>>(cells); Scope{}; return *cells; }
int in_an_owner() { int *cells = managed(); auto scope = std::make_unique<Scope>(); produce<<<1, 32>>>(cells); scope.reset(); return *cells; }
int in_an_override(Waiter &waiter) { int *cells = managed(); produce<<<1, 32>>>(cells); waiter.wait(); return *cells; }
int in_a_callback(const std::function<void()> &wait) { int *cells = managed(); produce<<<1, 32>>>(cells); wait(); return *cells; }
int by_a_free(int *other) { int *cells = managed(); produce<<<1, 32>>>(cells); cudaFree(other); return *cells; }
int by_an_unknown_stream(cudaStream_t *streams, int at) {
    int *cells = managed();
    produce<<<1, 32, 0, streams[at]>>>(cells);
    cudaStreamSynchronize(streams[0]);
    return *cells;
}
int by_the_default_stream() {
    int *cells = managed();
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    produce<<<1, 32, 0, stream>>>(cells);
    cudaStreamSynchronize(0);
    return *cells;
}
int by_a_timer() {
    int *cells = managed();
    cudaEvent_t stop;
    cudaEventCreate(&stop);
    produce<<<1, 32>>>(cells);
    cudaEventRecord(stop);
    cudaEventSynchronize(stop);
    return *cells;
}
int in_the_last_round() {
    int *cells = managed();
    for (int round = 0; round < 100; round++) {
        produce<<<1, 32>>>(cells);
        if (round == 99) cudaDeviceSynchronize();
    }
    return *cells;
}
int under_the_same_flag(bool on_gpu) {
    int *cells = managed();
    if (on_gpu) produce<<<1, 32>>>(cells);
    if (on_gpu) cudaDeviceSynchronize();
    return *cells;
}
int on_one_side_only(bool on_gpu) {
    int *cells = managed();
    if (on_gpu) produce<<<1, 32>>>(cells); else *cells = 1;
    return on_gpu ? 0 : *cells;
}
int by_polling() {
    int *cells = managed();
    produce<<<1, 32>>>(cells);
    while (!*(volatile int *)cells) {}
    return cells[0];
}
void other_half() { int *cells = managed(); produce<<<2, 256>>>(cells); cells[512] = 1; }
void later_half() { int *cells = managed(); produce<<<2, 256>>>(cells + 512); cells[0] = 1; }
void unknown_part(int from, int to) { int *cells = managed(); produce_some<<<4, 256>>>(cells, from, to); cells[0] = 1; cells[900] = 1; }
int other_member() {
    Result *result;
    cudaMallocManaged(&result, sizeof(Result));
    search<<<1, 1>>>(result);
    return result->checked;
}
void in_chunks(int *total) {
    int *cells = managed();
    cudaStream_t streams[4];
    for (int index = 0; index < 4; index++) cudaStreamCreate(&streams[index]);
    for (int index = 0; index < 4; index++) produce<<<1, 32, 0, streams[index]>>>(cells + 32 * index);
    for (int index = 0; index < 4; index++) consume<<<1, 32, 0, streams[index]>>>(cells + 32 * index, total);
}
void ordered_by_the_default_stream(int *total) {
    int *cells = managed();
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    produce<<<1, 32>>>(cells);
    consume<<<1, 32, 0, stream>>>(cells, total);
}
void two_given_streams(int *cells, int *total, cudaStream_t one, cudaStream_t other) {
    produce<<<1, 32, 0, one>>>(cells);
    consume<<<1, 32, 0, other>>>(cells, total);
}
void waits_before_its_stream(int *cells, int *total, cudaStream_t stream) {
    produce<<<1, 32>>>(cells);
    cudaDeviceSynchronize();
    consume<<<1, 32, 0, stream>>>(cells, total);
}
void allocated_again(int *cells) { cudaFree(cells); cudaMalloc(&cells, 4096); produce<<<1, 32>>>(cells); }
void swapped(int *cells, int *larger) { cudaFree(cells); std::swap(cells, larger); produce<<<1, 32>>>(cells); }
void freed_on_failure(int *cells, bool has_failed) {
    if (has_failed) { cudaFree(cells); return; }
    produce<<<1, 32>>>(cells);
    cudaFree(cells);
}
void freed_each(int **buffers, int count) { for (int at = 0; at < count; at++) cudaFree(buffers[at]); }
struct Buffer {
    int *cells = nullptr;
    void release() { cudaFree(cells); cells = nullptr; }
    ~Buffer() { release(); }
};
void released_early() { Buffer buffer; cudaMalloc(&buffer.cells, 4096); buffer.release(); }
void graph_with_its_own_memory(int *result, cudaStream_t stream) {
    int *cells;
    cudaGraph_t graph;
    cudaGraphExec_t ready;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&cells, 4096, stream);
    cudaMemcpyAsync(result, cells, 4, cudaMemcpyDeviceToHost, stream);
    cudaFreeAsync(cells, stream);
    cudaStreamEndCapture(stream, &graph);
    cudaGraphInstantiate(&ready, graph);
    cudaGraphLaunch(ready, stream);
}
