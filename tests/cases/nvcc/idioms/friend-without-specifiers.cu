// build: nvcc -std=c++17
// about: A friend declaration may leave out the specifiers of a device function or a kernel template, and adds no side.
namespace detail {
template <class Reducer> __global__ void reduce(Reducer reducer, int *out);
}
template <class T> __global__ void peek(T *out);
__device__ int weight();

template <class T> class Sum {
  T total = 0;
  template <class Reducer> friend void detail::reduce(Reducer, int *);
  friend int bias();
};
class Secret {
  int value = 1;
  template <class T> friend void peek(T *);
  friend int weight();
};

__device__ int bias() { return 2; }
__device__ int weight() { return Secret{}.value; }
template <class Reducer> __global__ void detail::reduce(Reducer reducer, int *out) { *out = reducer.total + bias(); }
template <class T> __global__ void peek(T *out) { *out = Secret{}.value + weight(); }

int run(int *out) {
  detail::reduce<<<1, 1>>>(Sum<int>{}, out);
  peek<<<1, 1>>>(out);
  return weight(); // expect: error device-call-in-host-code
}
