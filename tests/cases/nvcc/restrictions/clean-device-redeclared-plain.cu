// build: nvcc -std=c++17
// about: In the faulty twin, a device function is defined with no specifier, and so becomes host-device. Here the definition repeats it.
__device__ int lane();
__device__ int lane() { return 0; }
