// build: nvcc -std=c++17
// about: nvcc looks operators up at instantiation, so a later one in the template's namespace beats a host-only template.
namespace numbers {
template <class T> struct Pair {
  T first;
  template <class U> Pair &operator+=(const Pair<U> &) { return *this; }
};
template <class T> Pair<T> operator+(const Pair<T> &one, const Pair<T> &) { return one; }
template <class T> Pair<T> operator*(const Pair<T> &one, const Pair<T> &) { return one; }
}

namespace algebra {
template <class T> __device__ T twice(T value) { return value += value + value; }
template <class T> __device__ T square(T value) { return value * value; } // expect: error host-call-in-device-code

using Pair = numbers::Pair<float>;
__device__ inline Pair operator+(const Pair &one, const Pair &) { return one; }
__device__ inline Pair &operator+=(Pair &one, const Pair &) { return one; }
}

namespace unrelated {
__device__ inline algebra::Pair operator*(const algebra::Pair &one, const algebra::Pair &) { return one; }
}

__global__ void update(algebra::Pair *pair) { *pair = algebra::square(algebra::twice(*pair)); }
