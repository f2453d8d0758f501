// build: nvcc -std=c++17
// about: The host overload is never viable for the types that the kernel uses.
#include <type_traits>
template <class T, std::enable_if_t<std::is_arithmetic_v<T>, int> = 0> __device__ T magnitude(T v) { return v < 0 ? -v : v; }
template <class T, std::enable_if_t<std::is_class_v<T>, int> = 0> double magnitude(const T& v) { return v.norm(); }
struct Big { double norm() const; };
__global__ void rectify(float* v) { *v = magnitude(*v); }
double size_of(const Big& big) { return magnitude(big); }
