// build: nvcc -std=c++17 -w
// about: nvcc at most warns of these in device code, where clang gives errors.
__global__ void probe(float *p, void *raw, int *out) {
  if (p > 0) *p = *(float *)(raw + 4);
#pragma unroll 0
  for (int i = 0; i < 2; i++) out[i] = (int)p;
}
