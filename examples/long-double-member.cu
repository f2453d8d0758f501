// long double has 16 bytes on the host and is a double on the device, so the kernel misreads the struct,
// even the member that is an int. Hover on `Orbit` to see its size on each side.
#include <cstdio>
#include <cuda_runtime.h>

struct Orbit {
    long double period;
    int laps;
};

__global__ void total_laps(const Orbit *orbits, int count, int *total) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count) atomicAdd(total, orbits[i].laps);
}

int main() {
    Orbit *orbits;
    int *total;
    if (cudaMallocManaged(&orbits, 2 * sizeof(Orbit)) != cudaSuccess) return 1;
    if (cudaMallocManaged(&total, sizeof(int)) != cudaSuccess) return 1;
    orbits[0] = {365.25L, 3};
    orbits[1] = {687.0L, 4};
    *total = 0;
    total_laps<<<1, 32>>>(orbits, 2, total);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    std::printf("expected 7, got %d\n", *total);
    cudaFree(orbits);
    cudaFree(total);
}
