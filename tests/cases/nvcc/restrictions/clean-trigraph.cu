// build: nvcc -std=c++17
// about: In the faulty twin, nvcc does not know trigraphs. Here the brackets are written as such.
__global__ void first(int *v) { v[0] = 1; }
