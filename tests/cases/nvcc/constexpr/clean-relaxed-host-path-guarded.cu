// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: The constexpr function's host call is compiled for the host alone, and the value is the same on both sides.
void note_negative(int n);
constexpr int magnitude(int n) {
#ifndef __CUDA_ARCH__
  if (n < 0) note_negative(n);
#endif
  return n < 0 ? -n : n;
}
__global__ void rectify(int* v) { *v = magnitude(*v); }
