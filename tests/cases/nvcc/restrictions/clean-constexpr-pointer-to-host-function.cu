// build: nvcc -std=c++17
// about: In the faulty twin, a kernel calls a host function through a constexpr pointer. Here the function is for both sides.
__host__ __device__ float soften(float v) { return v / 2; }
constexpr float (*filter)(float) = soften;
__global__ void apply(float *v) { *v = filter(*v); }
