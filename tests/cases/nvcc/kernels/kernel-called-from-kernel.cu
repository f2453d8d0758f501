// build: nvcc -std=c++17
// about: A kernel calls a kernel template as if it were a device function.
template <class T> __global__ void clear(T* v) { *v = 0; }
__global__ void reset(float* v) {
  clear(v);  // expect: error invalid-launch
}
