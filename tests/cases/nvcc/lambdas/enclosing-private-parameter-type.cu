// build: nvcc -std=c++17 --extended-lambda
// about: The host compiler must spell the type of the function around the lambda.
template <class F> __global__ void each(F body) { body(); }
class Grid {
  struct Key {}; // allow
 public:
  void clear(Key, int *v) { each<<<1, 1>>>([=] __device__ { *v = 0; }); } // expect: error extended-lambda-restriction
};
void run(int *v) { Grid().clear({}, v); }
