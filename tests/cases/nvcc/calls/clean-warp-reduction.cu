// build: nvcc -std=c++17
// about: The usual intrinsics of a block reduction.
__device__ __forceinline__ float warp_sum(float v) {
  for (int offset = warpSize / 2; offset > 0; offset /= 2) v += __shfl_down_sync(0xffffffffu, v, offset);
  return v;
}
__global__ void __launch_bounds__(256) block_sum(const float4* __restrict__ in, float* total) {
  extern __shared__ float partial[];
  const float4 v = __ldg(in + threadIdx.x);
  const float sum = warp_sum(v.x + v.y + v.z + v.w);
  if (threadIdx.x % 32 == 0) partial[threadIdx.x / 32] = sum;
  __syncthreads();
  if (__ballot_sync(__activemask(), threadIdx.x == 0) && threadIdx.x == 0) atomicAdd(total, partial[0]);
}
