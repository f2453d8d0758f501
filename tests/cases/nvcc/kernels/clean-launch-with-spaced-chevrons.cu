// build: nvcc -std=c++17
// about: Some formatters split the chevrons, and nvcc accepts that.
__global__ void fill(int *out) { *out = 1; }
void start(int *out) { fill << <1, 1 >> > (out); }
