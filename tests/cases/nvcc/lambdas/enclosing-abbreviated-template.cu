// build: nvcc -std=c++20 --extended-lambda
// about: An 'auto' parameter is a template parameter with no name.
template <class F> __global__ void each(F body) { body(); }
void clear(auto *v) { each<<<1, 1>>>([=] __device__ { *v = 0; }); } // expect: error extended-lambda-restriction
void run(int *v) { clear(v); }
