// build: nvcc -std=c++17 -arch=sm_90
// about: the awaited event was recorded before the launch
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
int main() {
    int *cell;
    cudaMallocManaged(&cell, sizeof(int));
    *cell = 0;
    cudaEvent_t done;
    cudaEventCreate(&done);
    cudaEventRecord(done);
    slow_store<<<1, 1>>>(cell);
    cudaEventSynchronize(done);
    return *cell != 7; // expect: hazard missing-wait
}
