// build: nvcc -std=c++17 --extended-lambda
// about: A lambda inside an extended one takes that one's space.
template <class F> __global__ void run(F f) { f(); }
void fill(int *out) {
    auto outer = [=] __device__ { // hover: [=] = __device__
        auto twice = [](auto v) { return 2 * v; }; // hover: [] = __device__
        *out = twice(1); // hover: twice = __device__
    };
    run<<<1, 1>>>(outer); // hover: outer = __device__
}
