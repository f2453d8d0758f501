// build: nvcc -std=c++17
// about: In the faulty twin, a braced list leaves a nested member, a member after a base, or an element to a default that calls the host. Here the lists set every part.
int seed();
struct Inner { int n = seed(); };
struct Outer { int first; Inner inner; };
struct Base { int n; };
struct Derived : Base { int n = seed(); };
struct Log { Log(); __device__ Log(int) {} };
__device__ int nested() { return Outer{1, {2}}.inner.n; }
__device__ int after_base() { return Derived{{1}, 2}.n; }
__device__ void elements() { Log logs[2] = {1, 2}; }
