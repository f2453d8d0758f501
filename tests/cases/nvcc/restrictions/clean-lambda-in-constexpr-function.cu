// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, a variable of a constexpr function holds an extended lambda. Here the function is only inline.
inline int square(int n) { auto body = [] __host__ __device__(int v) { return v * v; }; return body(n); }
