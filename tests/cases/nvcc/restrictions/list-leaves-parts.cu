// build: nvcc -std=c++17
// about: A braced list leaves a nested member, a member after a base, or an element to a default that calls the host.
int seed();
struct Inner { int n = seed(); };  // expect: error host-call-in-device-code
struct Outer { int first; Inner inner; };
struct Base { int n; };
struct Derived : Base { int n = seed(); };  // expect: error host-call-in-device-code
struct Log { Log(); __device__ Log(int) {} };
__device__ int nested() { return Outer{1}.inner.n; }
__device__ int after_base() { return Derived{{1}}.n; }
__device__ void elements() { Log logs[2] = {1}; }  // expect: error host-call-in-device-code
