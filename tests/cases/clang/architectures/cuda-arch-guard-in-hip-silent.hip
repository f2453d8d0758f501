// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: HIP never defines __CUDA_ARCH__, so the device silently gets the host's branch, which is not atomic.
#include <hip/hip_runtime.h>
__host__ __device__ inline void tally(int* counter) {
#ifdef __CUDA_ARCH__ // expect: hazard cuda-arch-under-hip
  atomicAdd(counter, 1);
#else
  ++*counter;
#endif
}
__global__ void count(int* counter) { tally(counter); }

int main() {
  int *counter, total = 0;
  if (hipMalloc(&counter, sizeof(int)) || hipMemset(counter, 0, sizeof(int))) return 2;
  count<<<4, 64>>>(counter);
  return hipMemcpy(&total, counter, sizeof total, hipMemcpyDeviceToHost) != hipSuccess || total != 256;
}
