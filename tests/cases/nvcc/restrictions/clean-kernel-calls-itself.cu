// build: nvcc -std=c++17
// about: In the faulty twin, a kernel launches itself, without separate compilation. Here a device function calls itself.
__device__ void descend(int depth) { if (depth) descend(depth - 1); }
