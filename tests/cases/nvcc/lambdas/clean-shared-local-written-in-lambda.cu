// build: nvcc -std=c++17
// about: A __shared__ local is static, so a by-value lambda writes the variable itself.
__global__ void stage(int *out) {
  __shared__ int tile[4];
  __shared__ int count;
  [=] { tile[0] = 1; count = 1; }();
  *out = tile[0] + count;
}
