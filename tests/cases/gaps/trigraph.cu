// build: nvcc -std=c++17
// about: nvcc does not know trigraphs.
__global__ void first(int *v) { v??(0??) = 1; }  // gap: missed error, extra information incomplete-analysis
