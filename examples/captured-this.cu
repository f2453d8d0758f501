// [=] looks like a copy of `gain`, but it captures `this`, a host address, and the kernel fails when it reads there.
// Hover on the lambda's `[` to see its captures; the quick fix captures *this.
#include <cstdio>
#include <cuda_runtime.h>

template <class Body> __global__ void for_each_index(int count, Body body) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) body(i);
}

struct Amplifier {
    float gain;

    void apply(float *samples, int count) const {
        for_each_index<<<(count + 255) / 256, 256>>>(count, [=] __device__(int i) { samples[i] *= gain; });
    }
};

int main() {
    float *samples;
    if (cudaMallocManaged(&samples, sizeof(float)) != cudaSuccess) return 1;
    samples[0] = 3;
    Amplifier{2}.apply(samples, 1);
    cudaError_t status = cudaDeviceSynchronize();
    if (status == cudaSuccess)
        std::printf("expected 6, got %g\n", samples[0]);
    else
        std::printf("expected 6, got: %s\n", cudaGetErrorString(status));
    cudaFree(samples);
}
