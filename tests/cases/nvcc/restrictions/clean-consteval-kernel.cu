// build: nvcc -std=c++20
// about: In the faulty twin, a kernel is consteval. Here a device function is.
__device__ consteval void check() {}
