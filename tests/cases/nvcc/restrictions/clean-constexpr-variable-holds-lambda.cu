// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, an extended lambda is no literal type, so no constexpr variable can hold it. Here the variable is const.
int volume(int side) {
    const auto cube = [] __host__ __device__(int v) { return v * v * v; };
    return cube(side);
}
