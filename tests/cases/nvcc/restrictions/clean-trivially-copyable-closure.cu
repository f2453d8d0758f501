// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a kernel's template argument asks whether a closure is trivially copyable, which the two compilers answer differently. Here it asks about another type.
#include <type_traits>
template <bool Plain> __global__ void mark(bool *out) { *out = Plain; }
template <class F> void launch(F, bool *out) { mark<std::is_trivially_copyable<int>::value><<<1, 1>>>(out); }
void run(bool *out) { launch([=] __host__ __device__ { return out; }, out); }
