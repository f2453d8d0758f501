// build: nvcc -std=c++17 --extended-lambda
// about: A variable of a constexpr function holds an extended lambda.
constexpr int square(int n) { auto body = [] __host__ __device__(int v) { return v * v; }; return body(n); }  // expect: error extended-lambda-restriction
