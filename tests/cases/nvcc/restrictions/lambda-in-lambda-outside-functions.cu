// build: nvcc -std=c++17 --extended-lambda
// about: An extended lambda is inside a lambda that is in no function.
auto prepare = [] {
    auto body = [] __device__ {};  // expect: error extended-lambda-restriction
};
