// build: nvcc -std=c++17
// about: In the faulty twin, without separate compilation, an extern __shared__ variable is no array of unknown size. Here it is one.
__global__ void stage(int *v) { extern __shared__ int tile[]; tile[*v] = 1; *v = tile[0]; }
