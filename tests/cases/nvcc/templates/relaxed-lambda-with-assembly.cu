// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A local with no initializer keeps a lambda from being constexpr, so the relaxed flag does not cover it. Inline PTX does not.
template <class F> __host__ __device__ constexpr int at_one(F &&f) { return f(1); } // expect: error device-call-in-host-code
__global__ void read(int *v) { *v = at_one([](int) { int y; asm("mov.b32 %0, 1;" : "=r"(y)); return y; }); } // allow
template <class F> __host__ __device__ constexpr int at_two(F &&f) { return f(2); }
__global__ void fine(int *v) { *v = at_two([](int) { int y = 0; asm("mov.b32 %0, 1;" : "=r"(y)); return y; }); }
