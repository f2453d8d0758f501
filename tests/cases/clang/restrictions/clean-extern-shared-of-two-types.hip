// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: In the faulty twin, two kernels declare the dynamic shared array with two types. Here they use two names.
#include <hip/hip_runtime.h>
__global__ void counts(int *v) { extern __shared__ int cells[]; *v = cells[0]; }
__global__ void weights(float *v) { extern __shared__ float mass[]; *v = mass[0]; }
