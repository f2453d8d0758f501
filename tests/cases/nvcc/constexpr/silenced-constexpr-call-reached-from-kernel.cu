// build: nvcc -std=c++17 -diag-suppress 20013,20015
// about: Without the relaxed flag a constexpr host function is left out of the kernel, warned of or not.
constexpr int padded(int n) { return n + 4; }
__host__ __device__ int stride(int n) { return padded(n); }  // expect: hazard silenced-host-call
__global__ void measure(int *v) { *v = stride(*v); }  // allow
