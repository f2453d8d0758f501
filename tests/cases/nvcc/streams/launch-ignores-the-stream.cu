// build: nvcc -std=c++17 -arch=sm_90
// about: a function is given a stream, and launches on the default one
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
void compute(int *on_gpu, int *pinned, cudaStream_t stream) {
    slow_store<<<1, 1>>>(on_gpu); // expect: hazard launch-on-wrong-stream
    cudaMemcpyAsync(pinned, on_gpu, sizeof(int), cudaMemcpyDeviceToHost, stream); // allow
}
int main() {
    int *on_gpu, *pinned;
    cudaMalloc(&on_gpu, sizeof(int));
    cudaMallocHost(&pinned, sizeof(int));
    *pinned = 0;
    cudaStream_t work;
    cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
    cudaMemset(on_gpu, 0, sizeof(int));
    compute(on_gpu, pinned, work);
    cudaStreamSynchronize(work);
    return *pinned != 7;
}
