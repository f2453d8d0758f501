// build: nvcc -std=c++17 -arch=sm_90
// about: the host reads the destination of an asynchronous copy at once
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
int main() {
    int *on_gpu, *pinned;
    cudaMalloc(&on_gpu, sizeof(int));
    cudaMallocHost(&pinned, sizeof(int));
    *pinned = 0;
    cudaStream_t work;
    cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
    slow_store<<<1, 1, 0, work>>>(on_gpu);
    cudaMemcpyAsync(pinned, on_gpu, sizeof(int), cudaMemcpyDeviceToHost, work);
    return *pinned != 7; // expect: hazard missing-wait
}
