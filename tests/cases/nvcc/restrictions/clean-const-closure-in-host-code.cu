// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, the host compiler reads a call of a const device lambda, in a member function and in a host-device lambda. Here only a kernel instantiates the call.
template <class Body> __global__ void run(Body body) { body(); }
template <class F> struct Wrapper { F f; __host__ __device__ void operator()() const { f(); } };
template <class F> void launch(F f) { run<<<1, 1>>>(Wrapper<F>{f}); }
void start() { launch([] __device__ {}); }
