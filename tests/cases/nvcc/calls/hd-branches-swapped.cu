// build: nvcc -std=c++17
// about: The branches of a __CUDA_ARCH__ test are the wrong way round.
__device__ int device_clock();
__host__ __device__ int now() {
#ifndef __CUDA_ARCH__
  return device_clock();  // expect: error device-call-in-host-code
#else
  return 0;
#endif
}
