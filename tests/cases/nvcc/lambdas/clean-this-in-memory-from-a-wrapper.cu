// build: nvcc -std=c++17 --extended-lambda
// about: The object comes from the project's own function, which allocates managed memory.
#include <new>
template <class F> __global__ void each(F body) { body(); }
void *allocate(size_t bytes) { void *block; cudaMallocManaged(&block, bytes); return block; }
struct Pump {
  int rate;
  void go(int *out) { each<<<1, 1>>>([=] __device__ { *out = rate; }); }
};
void run(int *out) { (new (allocate(sizeof(Pump))) Pump{3})->go(out); }
