// build: nvcc -std=c++17
// about: The host's copy of an external function is always emitted, so the link fails though only a kernel calls it.
__host__ __device__ int lane() { return threadIdx.x; }  // expect: hazard device-variable-in-host-code
__global__ void number(int *out) { *out = lane(); }
