// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: In the faulty twin, an instance is not constexpr if its result, a local or a member's constructor rules that out. Here the class has a constexpr constructor.
struct Count { int n; __host__ __device__ constexpr Count(int start = 0) : n(start) {} };
template <class T> constexpr T make(int n) { return T(n); }
template <class T> constexpr int through(int n) { T local(n); return local.n; }
template <class T> struct Box { T held; constexpr Box(int n) : held(n) {} };
__device__ int result(int n) { return make<Count>(n).n; }
__device__ int local(int n) { return through<Count>(n); }
__device__ int member(int n) { return Box<Count>(n).held.n; }
