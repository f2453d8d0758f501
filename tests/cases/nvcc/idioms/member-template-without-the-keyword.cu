// build: nvcc -std=c++17
// about: nvcc finds a member template of a dependent class without the template keyword, and checks the call.
int on_host(int v);
template <class T> struct Convert {
  template <int N> __device__ static void cast(T *to, const T *from) { *to = from[N]; }
  template <int N> __device__ static T scaled(T v) { return N * v; }
  template <int N> __device__ T pick(T v) const { return on_host(v); } // expect: error host-call-in-device-code
};
template <class T, int N> __device__ void convert(T *to, const T *from) {
  Convert<T>::cast<N>(to, from);
  *to = Convert<T>::scaled<N>(*to);
  Convert<T> converter;
  *to = converter.pick<N>(*to);
}
__global__ void run(int *to, const int *from) { convert<int, 2>(to, from); }
