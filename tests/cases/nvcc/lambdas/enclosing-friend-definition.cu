// build: nvcc -std=c++17 --extended-lambda
// about: The host compiler cannot name a friend that only its class declares.
template <class F> __global__ void each(F body) { body(); }
struct Grid {
  friend void clear(Grid, int *v) { each<<<1, 1>>>([=] __device__ { *v = 0; }); } // expect: error extended-lambda-restriction
};
void run(int *v) { clear(Grid{}, v); }
