// build: nvcc -std=c++17
// about: In the faulty twin, a __shared__ array of an instantiation, and a device array, have no elements. Here they have one.
__device__ int spare[1];
template <int N> __global__ void pad(int *v) { __shared__ int halo[N]; *v = halo[*v]; }
void run(int *v) { pad<1><<<1, 1>>>(v); }
