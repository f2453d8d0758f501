// build: nvcc -std=c++17
// about: Shared objects with empty or defaulted constructors.
struct Pair {
  float a, b;
  __device__ Pair() {}
  __device__ Pair(float x, float y) : a(x), b(y) {}
};
struct Slot { int key; Slot() = default; };
__global__ void stage(float* out) {
  __shared__ Pair pairs[32];
  static __shared__ union { Slot slot; float raw; } scratch;
  pairs[threadIdx.x] = Pair(1, 2);
  scratch.raw = pairs[0].a;
  *out = scratch.raw;
}
