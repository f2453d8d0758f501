// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A member of a class template, defined out of line, reaches the host for one type.
#include <hip/hip_runtime.h>
template <class T> struct Accumulator {
  T total;
  __host__ __device__ void add(T v);
};
struct Money {
  long cents;
  Money& operator+=(Money other) { cents += other.cents; return *this; }
};
template <class T> __host__ __device__ void Accumulator<T>::add(T v) {
  total += v;  // expect: error host-call-in-device-code
}
__global__ void sum(Accumulator<int>* a, Accumulator<Money>* b) {  // allow
  a->add(1);
  b->add(Money{5});  // allow
}
