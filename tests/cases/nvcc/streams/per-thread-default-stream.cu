// build: nvcc -std=c++17 -arch=sm_90 --default-stream per-thread
// about: a default stream for each thread does not wait for blocking streams
__global__ void produce(int *cell) { *cell = 7; }
int run() {
    int *on_gpu, result;
    cudaStream_t stream;
    cudaMalloc(&on_gpu, 4);
    cudaStreamCreate(&stream);
    produce<<<1, 1, 0, stream>>>(on_gpu);
    cudaMemcpy(&result, on_gpu, 4, cudaMemcpyDeviceToHost); // expect: hazard missing-wait
    return result;
}
