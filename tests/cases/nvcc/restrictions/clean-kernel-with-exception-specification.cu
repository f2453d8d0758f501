// build: nvcc -std=c++17
// about: In the faulty twin, a kernel is noexcept. Here a device function is.
__device__ void clear(int *v) noexcept { *v = 0; }
