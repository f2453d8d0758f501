// build: nvcc -std=c++17
// about: A __shared__ array of an instantiation, and a device array, have no elements.
__device__ int spare[0];  // expect: error invalid-memory-space
template <int N> __global__ void pad(int *v) { __shared__ int halo[N]; *v = halo[*v]; }  // expect: error unsupported-in-device-code
void run(int *v) { pad<0><<<1, 1>>>(v); }
