// build: nvcc -std=c++17 -arch=sm_90
// about: the host waits, but for the wrong stream
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
int main() {
    int *cell;
    cudaMallocManaged(&cell, sizeof(int));
    *cell = 0;
    cudaStream_t work;
    cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
    cudaStream_t other;
    cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
    slow_store<<<1, 1, 0, work>>>(cell);
    cudaStreamSynchronize(other);
    return *cell != 7; // expect: hazard missing-wait
}
