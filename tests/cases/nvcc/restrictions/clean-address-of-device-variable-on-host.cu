// build: nvcc -std=c++17
// about: In the faulty twin, host code takes the address of a __shared__ variable. Here device code does.
__shared__ int tile[4];
__device__ int *corner() { return &tile[0]; }
