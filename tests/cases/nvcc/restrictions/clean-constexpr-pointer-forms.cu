// build: nvcc -std=c++17
// about: In the faulty twin, a kernel reaches a host function through other kinds of constexpr pointer. Here the functions are for both sides.
__host__ __device__ float soften(float v) { return v / 2; }
struct Filter {
    static constexpr auto first = &soften;
    __host__ __device__ float sharpen(float v) { return v * 2; }
};
constexpr auto second = Filter::first;
constexpr auto method = &Filter::sharpen;
__global__ void member(float *v) { *v = Filter::first(*v); }
__global__ void chained(float *v) { *v = (*second)(*v); }
__global__ void on_object(Filter f, float *v) { *v = (f.*method)(*v); }
