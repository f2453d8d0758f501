// build: nvcc -std=c++17
// about: A kernel takes a __restrict__ reference, though nvcc has a message against that.
__global__ void clear(int &__restrict__ v) { v = 0; }
