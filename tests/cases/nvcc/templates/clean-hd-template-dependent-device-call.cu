// build: nvcc -std=c++17
// about: A dependent device call is fine while only the device runs it.
struct Lane { __device__ int operator()() const { return threadIdx.x % 32; } };
template <class F> __host__ __device__ int twice(F f) { return 2 * f(); }
__global__ void stamp(int* out) { *out = twice(Lane{}); }
