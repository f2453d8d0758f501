// The launch names the host's buffer, and not the copy that was made for it. The quick fix passes the copy.
// Hover on any pointer to see which side its memory is on.
#include <cstdio>
#include <cuda_runtime.h>
#include <vector>

__global__ void scale(float *samples, float gain) { samples[threadIdx.x] *= gain; }

int main() {
    std::vector<float> samples(32, 3);
    size_t size = samples.size() * sizeof(float);
    float *on_gpu;
    if (cudaMalloc(&on_gpu, size) != cudaSuccess) return 1;
    cudaMemcpy(on_gpu, samples.data(), size, cudaMemcpyHostToDevice);
    scale<<<1, 32>>>(samples.data(), 2);
    cudaError_t status = cudaMemcpy(samples.data(), on_gpu, size, cudaMemcpyDeviceToHost);
    if (status == cudaSuccess)
        std::printf("expected 6, got %g\n", samples[0]);
    else
        std::printf("expected 6, got: %s\n", cudaGetErrorString(status));
    cudaFree(on_gpu);
}
