// build: nvcc -std=c++17
// about: the caller cannot see that the wrapper needs device memory
#include "blur.h"
#include <vector>
int main() {
    std::vector<float> pixels(16);
    blur(pixels.data(), 16); // expect: hazard host-memory-in-device-code
    return cudaDeviceSynchronize() != cudaSuccess;
}
