// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, an extended lambda's call operator is not constexpr. Here the lambda has no specifier.
int volume() {
    auto cube = [](int v) { return v * v * v; };
    constexpr int cells = cube(4);
    return cells;
}
