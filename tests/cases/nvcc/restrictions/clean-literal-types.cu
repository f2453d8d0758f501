// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: In the faulty twin, a constexpr template stays constexpr only for literal types. Here each of these is literal, or is passed by reference.
template <class T> constexpr int one(T) { return 1; }
struct Defaulted { int n; Defaulted() = default; __host__ __device__ Defaulted(int) {} };
struct Generic { int n; template <class U> __host__ __device__ constexpr Generic(U u) : n(u) {} };
struct Heir : Generic { using Generic::Generic; };
struct Lease { __host__ __device__ ~Lease() {} };
__device__ int all(Defaulted &a, Generic &b, Heir &c, Lease &d) { return one(a) + one(b) + one(c) + one<Lease &>(d); }
__device__ int closure(int v) { return one([v] { return v; }); }
