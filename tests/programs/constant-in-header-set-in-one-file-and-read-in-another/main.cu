// build: nvcc -std=c++17
// about: this file's copy is never written, so the kernel reads zero
#include "tuning.cuh"
__global__ void amplify(float *out) { *out = gain; } // expect: hazard private-device-variable
int main() {
    float *out;
    cudaMallocManaged(&out, sizeof(float));
    set_gain(3);
    amplify<<<1, 1>>>(out);
    cudaDeviceSynchronize();
    return *out != 3;
}
