// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A deduction guide is for the device alone.
#include <hip/hip_runtime.h>
template <class T> struct Cell { T value; __host__ __device__ Cell(T v) : value(v) {} };
__device__ Cell(float) -> Cell<double>;  // expect: error unsupported-in-device-code
