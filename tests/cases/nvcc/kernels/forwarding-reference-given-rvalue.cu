// build: nvcc -std=c++17
// about: A forwarding reference becomes an rvalue reference at the launch.
struct Clear { __device__ void operator()(int* v) const { *v = 0; } };
template <class F> __global__ void apply(F&& f, int* v) { f(v); }  // expect: error invalid-kernel-declaration
void run(int* v) { apply<<<1, 1>>>(Clear{}, v); }  // allow
