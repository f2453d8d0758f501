// build: nvcc -std=c++17
// about: Comparing a half with an integer is ambiguous.
#include <cuda_fp16.h>
template <class T> __global__ void rectify(T* v) {
  if (*v < 0) *v = T(0);  // expect: error invalid-half-operation
}
void run(float* a, half* b) {
  rectify<<<1, 1>>>(a);
  rectify<<<1, 1>>>(b);  // allow
}
