// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda's call operator is not constexpr.
int volume() {
    auto cube = [] __host__ __device__(int v) { return v * v * v; };
    constexpr int cells = cube(4);  // expect: error extended-lambda-restriction
    return cells;
}
