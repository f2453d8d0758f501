// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The usual intrinsics, vector arithmetic and launch macro of HIP code.
#include <hip/hip_runtime.h>
template <int Block> __global__ void __launch_bounds__(Block) block_sum(const float4* __restrict__ in, float* total) {
  HIP_DYNAMIC_SHARED(float, partial)
  const float4 v = in[hipThreadIdx_x] * 2.0f + make_float4(1, 0, 0, 0);
  float sum = v.x + v.y + v.z + v.w;
  for (int offset = warpSize / 2; offset > 0; offset /= 2) sum += __shfl_down(sum, offset);
  if (threadIdx.x % warpSize == 0) partial[threadIdx.x / warpSize] = sum;
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(total, partial[0]);
}
void run(const float4* in, float* total) {
  hipLaunchKernelGGL(HIP_KERNEL_NAME(block_sum<64>), dim3(1), dim3(64), 64, 0, in, total);
}
