// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: clang reports the dependent device call that nvcc lets through.
#include <cuda_runtime.h>
struct Reader { __device__ float read(int i) const { return i; } };
template <class Source> __host__ __device__ float first(Source source) {
  return source.read(0);  // expect: error device-call-in-host-code
}
float preview() { return first(Reader{}); }  // allow
