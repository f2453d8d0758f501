// build: nvcc -std=c++17 --extended-lambda
// about: nvcc counts a local constant as a first capture inside if constexpr
template <class F> __global__ void each(F body) { body(); }
template <bool Add> void update(int *out) {
    constexpr int step = 3;
    each<<<1, 1>>>([=] __device__ {
        *out = 0;
        if constexpr (Add) *out += step; // expect: error extended-lambda-restriction
    });
}
template void update<true>(int *);
