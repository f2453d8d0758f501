// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Members and constructors may be overloaded on space.
#include <hip/hip_runtime.h>
long host_ticks();
__device__ long device_ticks() { return 1; }
struct Stopwatch {
  long start;
  __host__ Stopwatch() : start(host_ticks()) {}
  __device__ Stopwatch() : start(device_ticks()) {}
  __host__ long elapsed() const { return host_ticks() - start; }
  __device__ long elapsed() const { return device_ticks() - start; }
};
__host__ __device__ long overhead() { return Stopwatch().elapsed(); }
__global__ void measure(long* out) { *out = overhead(); }
