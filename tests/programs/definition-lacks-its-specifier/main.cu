// build: nvcc -std=c++17 -rdc=true
// about: the declaration is for the device
__device__ float area(float radius);
__global__ void measure(float *out) { *out = area(2); } // expect: error missing-device-definition
int main() {}
