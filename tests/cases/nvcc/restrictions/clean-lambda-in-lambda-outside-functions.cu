// build: nvcc -std=c++17 --extended-lambda
// about: In the faulty twin, an extended lambda is inside a lambda that is in no function. Here the outer one is a function.
void prepare() {
    auto body = [] __device__ {};
}
