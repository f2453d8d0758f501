// build: nvcc -std=c++17 --extended-lambda
// about: A kernel's template argument asks whether a closure is trivially copyable, which the two compilers answer differently.
#include <type_traits>
template <bool Plain> __global__ void mark(bool *out) { *out = Plain; }
template <class F> void launch(F, bool *out) { mark<std::is_trivially_copyable<F>::value><<<1, 1>>>(out); }  // gap: missed hazard
void run(bool *out) { launch([=] __host__ __device__ { return out; }, out); }
