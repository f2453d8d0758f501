// build: nvcc -std=c++17
// about: it launches a kernel of another file
__global__ void clear(float *cells);
void reset(float *cells) { clear<<<1, 4>>>(cells); }
