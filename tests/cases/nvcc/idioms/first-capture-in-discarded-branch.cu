// build: nvcc -std=c++17 --extended-lambda
// about: nvcc refuses a first capture in if constexpr even where the branch is discarded
template <class F> __global__ void each(F body) { body(); }
template <bool Add> void update(int *out, int step) {
    each<<<1, 1>>>([=] __host__ __device__ {
        *out = 0;
        if constexpr (Add) *out += step; // expect: error extended-lambda-restriction
    });
}
template void update<false>(int *, int);
