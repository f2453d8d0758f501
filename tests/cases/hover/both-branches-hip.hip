// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Hover works in the branch of each pass.
#include <hip/hip_runtime.h>
__device__ int on_device() { return 1; }
int on_host() { return 2; }
__host__ __device__ int either() {
#ifdef __HIP_DEVICE_COMPILE__
    return on_device(); // hover: on_device = __device__
#else
    return on_host(); // hover: on_host = __host__
#endif
}
