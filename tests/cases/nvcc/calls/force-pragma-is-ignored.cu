// build: nvcc -std=c++17
// about: clang's pragma means nothing to nvcc.
#pragma clang force_cuda_host_device begin
inline int halve(int n) { return n / 2; }
#pragma clang force_cuda_host_device end
__global__ void shrink(int* n) {
  *n = halve(*n);  // expect: error host-call-in-device-code
}
