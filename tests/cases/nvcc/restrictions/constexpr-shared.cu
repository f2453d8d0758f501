// build: nvcc -std=c++17
// about: A __shared__ variable is constexpr.
__global__ void k(int *v) { __shared__ constexpr int rows = 4; *v = rows; }  // expect: error invalid-memory-space
