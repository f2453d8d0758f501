// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: A constexpr template stays constexpr only for literal types.
template <class T> constexpr int one(T) { return 1; }
struct Made { int n; __host__ __device__ Made() : n(1) {} };
struct Holder { Made made; };
struct Port { volatile int n; };
__device__ int made(Made &v) { return one(v); }  // expect: error host-call-in-device-code
__device__ int holder(Holder &v) { return one(v); }  // expect: error host-call-in-device-code
__device__ int port(Port &v) { return one(v); }  // expect: error host-call-in-device-code
__device__ int closure(Made &v) { return one([v] { return v.n; }); }  // expect: error host-call-in-device-code
