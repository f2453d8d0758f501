// build: nvcc -std=c++17
// about: nvcc warns of the call though it is only evaluated when compiling.
template <class F> __host__ __device__ constexpr int at_one(F f) { return f(1); } // expect: warning constexpr-call-across-spaces
int one() { constexpr int value = at_one([](int x) { return x; }); return value; }
