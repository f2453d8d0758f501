// build: nvcc -std=c++17 --expt-relaxed-constexpr --extended-lambda
// about: A lambda is constexpr, so under the relaxed flag a host-device template may call it whichever side it is from.
template <class F> __host__ __device__ constexpr auto at_one(F &&f) { return f(1); }
int parse(int);
__global__ void read(int *v) { *v = at_one([](int x) { return x + threadIdx.x; }) + at_one([] __device__(auto x) { return x; }); }
int on_host() { return at_one([](int x) { return parse(x); }) + at_one([] __host__(auto x) { return x; }); }
