// build: nvcc -std=c++20
// about: a class template's constructor calls std::cos, and two kernel templates use it.
#include <cmath>
template <int N> struct Phase {
  float value;
  __device__ Phase(float angle) { value = std::cos(angle); }
};
template <class T> __global__ void first(T *out) { *out = Phase<1>(1.f).value; }
template <class T> __global__ void second(T *out) { *out = Phase<1>(2.f).value; }
void run(float *out) { first<<<1, 1>>>(out); second<<<1, 1>>>(out); }
