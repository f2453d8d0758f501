// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: The same faults under HIP, where a lambda needs no specifier.
#include <hip/hip_runtime.h>
#include <vector>
__global__ void clear(float *cells) { *cells = 0; }
template <class Body> __global__ void each(Body body) { body(); }
float *on_device() { float *cells; (void)hipMalloc(&cells, 64); return cells; }
void by_macro() { std::vector<float> cells(4); hipLaunchKernelGGL(clear, 1, 1, 0, 0, cells.data()); } // expect: hazard host-memory-in-device-code
void by_lambda() { float *cells = new float[4]; each<<<1, 1>>>([=] { *cells = 0; }); } // expect: hazard host-memory-in-device-code
float on_the_host() { return *on_device(); } // expect: hazard device-memory-in-host-code
void swapped() { float value; (void)hipMemcpy(&value, on_device(), 4, hipMemcpyHostToDevice); } // expect: hazard wrong-side-argument
void freed() { free(on_device()); } // expect: hazard wrong-deallocator
void pinned() { float *cells; (void)hipHostMalloc(&cells, 64); clear<<<1, 1>>>(cells); (void)hipDeviceSynchronize(); *cells = 1; (void)hipHostFree(cells); }
