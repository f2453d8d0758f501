// build: nvcc -std=c++17
// about: A kernel calls a host-device function through a constexpr variable template.
template <class T> __host__ __device__ T twice(T value) { return 2 * value; }
template <class T> constexpr auto operation = &twice<T>;
__global__ void apply(int *out) { *out = operation<int>(1); }
