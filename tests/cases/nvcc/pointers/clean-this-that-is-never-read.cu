// build: nvcc -std=c++17 --extended-lambda
// about: The lambda holds the host's pointer, and never reads through it.
template <class F> __global__ void each(F body) { body(); }
struct Grid {
  void clear(int *v) { each<<<1, 1>>>([this, v] __device__ { *v = 0; }); }
};
void run(int *v) { Grid().clear(v); }
