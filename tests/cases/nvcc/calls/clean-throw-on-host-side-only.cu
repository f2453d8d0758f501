// build: nvcc -std=c++17
// about: The throw is in the host's branch, and noexcept is fine on both sides.
__host__ __device__ inline int checked(int i, int n) noexcept(false) {
#ifndef __CUDA_ARCH__
  if (i >= n) throw i;
#endif
  return i < n ? i : n - 1;
}
__global__ void pick(int* v, int n) { v[0] = v[checked(v[1], n)]; }
int pick_on_host(int i) {
  try { return checked(i, 8); } catch (int) { return 0; }
}
