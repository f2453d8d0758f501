// build: nvcc -std=c++17 -arch=sm_90
// about: the host reads managed memory that a kernel is still to write
__global__ void slow_store(int *cell) {
    for (long long began = clock64(); clock64() - began < 100000000;) {}
    *cell = 7;
}
int main() {
    int *cell;
    cudaMallocManaged(&cell, sizeof(int));
    *cell = 0;
    slow_store<<<1, 1>>>(cell);
    return *cell != 7; // expect: hazard missing-wait
}
