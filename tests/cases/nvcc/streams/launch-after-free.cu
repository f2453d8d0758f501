// build: nvcc -std=c++17 -arch=sm_90
// about: a kernel is given memory that has been freed
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
int main() {
    int *on_gpu;
    cudaMalloc(&on_gpu, 1 << 26);
    cudaFree(on_gpu);
    slow_store<<<1, 1>>>(on_gpu); // expect: hazard use-after-free
    return cudaDeviceSynchronize() != cudaSuccess;
}
