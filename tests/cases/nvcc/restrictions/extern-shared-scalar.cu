// build: nvcc -std=c++17
// about: Without separate compilation, an extern __shared__ variable is no array of unknown size.
__global__ void stage(int *v) { extern __shared__ int tile[32]; tile[*v] = 1; *v = tile[0]; }  // expect: warning needs-separate-compilation
