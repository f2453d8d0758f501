// build: nvcc -std=c++17 --extended-lambda
// about: The host compiler reads a call of a const device lambda, in a member function and in a host-device lambda.
template <class Body> __global__ void run(Body body) { body(); }
template <class F> struct Wrapper { F f; __host__ __device__ void operator()() const { f(); } };  // expect: error extended-lambda-restriction
template <class F> void direct(F f) { Wrapper<F>{f}(); }
template <class F> void nested(F f) { run<<<1, 1>>>([=] __host__ __device__ { f(); }); }  // expect: error extended-lambda-restriction
void start() { direct([] __device__ {}); nested([] __device__ {}); }
