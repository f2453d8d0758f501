// build: nvcc -std=c++17
// about: In the faulty twin, a kernel takes a va_list. Here a device function does.
__device__ void report(__builtin_va_list values) {}
