// build: nvcc -std=c++17 -arch=sm_90
// about: cudaMemcpy does not wait for a non-blocking stream
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
int main() {
    int *on_gpu, result = 0;
    cudaMalloc(&on_gpu, sizeof(int));
    cudaMemset(on_gpu, 0, sizeof(int));
    cudaStream_t work;
    cudaStreamCreateWithFlags(&work, cudaStreamNonBlocking);
    slow_store<<<1, 1, 0, work>>>(on_gpu);
    cudaMemcpy(&result, on_gpu, sizeof(int), cudaMemcpyDeviceToHost); // expect: hazard missing-wait
    return result != 7;
}
