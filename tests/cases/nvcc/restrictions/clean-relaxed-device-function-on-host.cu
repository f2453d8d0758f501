// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: In the faulty twin, the host runs a constexpr device function that reads a device variable. Here a kernel runs it.
__device__ int left;
constexpr __device__ int side(bool first) { return first ? 0 : left; }
__global__ void get(int *out) { *out = side(*out); }
