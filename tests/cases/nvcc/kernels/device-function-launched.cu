// build: nvcc -std=c++17
// about: Only a kernel can be launched.
__device__ void clear(float* v) { *v = 0; }
void run(float* v) {
  clear<<<1, 1>>>(v);  // expect: error invalid-launch
}
