// build: hipcc -std=c++17 --offload-arch=gfx90a:xnack+
// about: With xnack+ a kernel can read the host's memory. That does not let the host free the device's.
#include <hip/hip_runtime.h>
__global__ void clear(float *cells) { *cells = 0; }
void run() { float *cells = new float[4]; clear<<<1, 1>>>(cells); }
void freed() { float *cells; (void)hipMalloc(&cells, 64); delete cells; } // expect: hazard wrong-deallocator
