// build: nvcc -std=c++17 --extended-lambda
// about: What only a template needs is instantiated at the end of the file, where nvcc checks no call to the device.
template <class F> __host__ __device__ constexpr int at_one(F &&f) { return f(1); }
template <class F> __global__ void apply(F f, int *out) { *out = at_one(f) + at_one([](int x) { return x + threadIdx.x; }); }
void run(int *out) { apply<<<1, 1>>>([] __device__(int x) { return x; }, out); }
