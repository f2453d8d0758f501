// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, a deduction guide is for the device alone. Here it has no specifier.
#include <hip/hip_runtime.h>
template <class T> struct Cell { T value; __host__ __device__ Cell(T v) : value(v) {} };
Cell(float) -> Cell<double>;
