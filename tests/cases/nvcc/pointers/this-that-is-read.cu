// build: nvcc -std=c++17 --extended-lambda
// about: A captured this is a fault only where the object is used, by whatever way.
template <class F> __global__ void each(F body) { body(); }
struct Grid {
  int size;
  __host__ __device__ int twice() const { return 2 * size; }
  __host__ __device__ int one() const { return 1; }
  void by_method(int *v) { each<<<1, 1>>>([=] __device__ { *v = twice(); }); } // expect: hazard host-this-capture
  void by_inner_lambda(int *v) { each<<<1, 1>>>([=] __device__ { *v = [&] { return size; }(); }); } // expect: hazard host-this-capture
  void by_method_that_ignores_it(int *v) { each<<<1, 1>>>([=] __device__ { *v = one(); }); }
};
void run(int *v) { Grid grid{}; grid.by_method(v); grid.by_inner_lambda(v); grid.by_method_that_ignores_it(v); }
