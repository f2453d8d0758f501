// build: nvcc -std=c++17
// about: A __device__ variable template, string literals and __func__ in device code.
template <class T> __device__ T scratch[4];
__device__ const char* const names[] = {"low", "high"};
__global__ void label(const char** out) {
  scratch<float>[0] = 1;
  out[0] = names[threadIdx.x];
  out[1] = __func__;
}
