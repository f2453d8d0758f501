// build: nvcc -std=c++17 --extended-lambda
// about: nvcc wants the specifier straight after the captures.
template <class F> __global__ void run(F f) { f(); }
void set(int *out) { run<<<1, 1>>>([=]() __device__ { *out = 1; }); }  // expect: error extended-lambda-restriction
