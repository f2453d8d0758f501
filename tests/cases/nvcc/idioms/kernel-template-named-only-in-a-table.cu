// build: nvcc -std=c++17
// about: a braced list instantiates the kernels that it names.
int seed();
template <class T, int N> __global__ void fill(T *out) { *out = N * seed(); }  // expect: error host-call-in-device-code
template <class T> void dispatch(T *out, int size) {
  static void (*const kernels[])(T *) = {&fill<T, 1>, fill<T, 2>};
  kernels[size]<<<1, 1>>>(out);
}
void run(int *out) { dispatch(out, 0); }
