// build: nvcc -std=c++17 -arch=sm_90
// about: A host function tests __CUDA_ARCH__, which is never defined for it, so the launch is never made.
__global__ void mark(int* flag) { *flag = 1; }
void mark_if_supported(int* flag) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900 // expect: hazard cuda-arch-in-host-code
  mark<<<1, 1>>>(flag); // allow
#endif
}

int main() {
  int *flag, seen = 0;
  cudaMalloc(&flag, sizeof(int));
  cudaMemset(flag, 0, sizeof(int));
  mark_if_supported(flag);
  return cudaMemcpy(&seen, flag, sizeof seen, cudaMemcpyDeviceToHost) != cudaSuccess || seen != 1;
}
