// nvcc --expt-relaxed-constexpr compiles this without a word, and the kernel does not double anything:
// libstdc++ multiplies in _Complex, which nvcc drops from device code. cuda::std::complex works.
#include <complex>
#include <cstdio>
#include <cuda_runtime.h>

using sample = std::complex<double>;

__global__ void amplify(const sample *in, sample *out, int count) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) out[i] = 2.0 * in[i];
}

int main() {
    sample *signal;
    if (cudaMallocManaged(&signal, 2 * sizeof(sample)) != cudaSuccess) return 1;
    signal[0] = {1, 2};
    amplify<<<1, 32>>>(signal, signal + 1, 1);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("expected (2, 4), got (%g, %g)\n", signal[1].real(), signal[1].imag());
    cudaFree(signal);
}
