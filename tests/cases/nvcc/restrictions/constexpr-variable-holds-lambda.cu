// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda is no literal type, so no constexpr variable can hold it.
int volume(int side) {
    constexpr auto cube = [] __host__ __device__(int v) { return v * v * v; };  // expect: error extended-lambda-restriction
    return cube(side);
}
