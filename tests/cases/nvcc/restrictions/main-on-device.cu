// build: nvcc -std=c++17
// about: main is a device function.
__device__ int main() { return 0; }  // expect: error unsupported-in-device-code
