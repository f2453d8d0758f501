// build: nvcc -std=c++17 --extended-lambda
// about: A lambda in a template has its space before and after instantiation.
template <class F> __global__ void run(F f) { f(); }
template <class T> void fill(T *out) {
    auto both = [=] __host__ __device__ { *out = 1; }; // hover: [=] = __host__ __device__
    run<<<1, 1>>>(both); // hover: both = __host__ __device__
}
template <class T> __device__ T unused(T v) {
    return [v] { return v; }(); // hover: [v] = __device__
}
void start(int *out) { fill(out); }
