// build: nvcc -std=c++17
// about: A member of a class template, defined out of line, calls the host.
template <class T> struct Accumulator {
  T total;
  __device__ void add(T v);
};
struct Money {
  long cents;
  Money& operator+=(Money other) { cents += other.cents; return *this; }
};
template <class T> __device__ void Accumulator<T>::add(T v) {
  total += v;  // expect: error host-call-in-device-code
}
__global__ void sum(Accumulator<int>* a, Accumulator<Money>* b) {
  a->add(1);
  b->add(Money{5});  // allow
}
