// build: nvcc -std=c++17
// about: A type differs by pass, but no object of it crosses.
struct Scratch {
#ifdef __CUDA_ARCH__
  float partial[4];
#else
  float partial[16];
#endif
};
__host__ __device__ inline float first(float v) {
  Scratch scratch{{v}};
  return scratch.partial[0];
}
__global__ void copy(float* v) { v[1] = first(v[0]); }
float run(float* v) {
  copy<<<1, 1>>>(v);
  return first(1);
}
