// build: nvcc -std=c++17
// about: A host-device function uses an atomic with no test of __CUDA_ARCH__.
__host__ __device__ void bump(int* counter) {
  atomicAdd(counter, 1);  // expect: error device-call-in-host-code
}
__global__ void count(int* counter) { bump(counter); }
