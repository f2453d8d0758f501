// build: nvcc -std=c++17 --expt-relaxed-constexpr
// about: An instance is not constexpr if its result, a local or a member's constructor rules that out.
struct Count { int n; __host__ __device__ Count(int start = 0) : n(start) {} };
template <class T> constexpr T make(int n) { return T(n); }
template <class T> constexpr int through(int n) { T local(n); return local.n; }
template <class T> struct Box { T held; constexpr Box(int n) : held(n) {} };
__device__ int result(int n) { return make<Count>(n).n; }  // expect: error host-call-in-device-code
__device__ int local(int n) { return through<Count>(n); }  // expect: error host-call-in-device-code
__device__ int member(int n) { return Box<Count>(n).held.n; }  // expect: error host-call-in-device-code
