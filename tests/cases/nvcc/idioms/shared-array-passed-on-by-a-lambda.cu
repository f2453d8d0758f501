// build: nvcc -std=c++17
// about: a lambda does not copy a __shared__ local, so it can pass the array on for writing.
template <class T> void clear_on_host(T *cells) { *cells = 0; }
template <class T> __device__ void clear(T *cells) { *cells = T{}; }
__global__ void reset(int *out) {
  __shared__ int tile[4];
  [=] { clear(tile); tile[1] = 1; }();
  [=] { clear_on_host<int>(tile); }();  // expect: error host-call-in-device-code
  *out = tile[0];
}
