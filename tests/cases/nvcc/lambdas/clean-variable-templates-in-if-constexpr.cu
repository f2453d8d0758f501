// build: nvcc -std=c++17 --extended-lambda
// about: A variable template is no local, and so no capture.
template <class Body> __global__ void run(Body body) { body(); }
template <class T> constexpr bool is_wide = sizeof(T) > 2;
template <class T> constexpr T pi = T(3.14);
struct Sizes { template <class T> static constexpr int of = sizeof(T); };
template <class T> void reset(T *cell) {
    run<<<1, 1>>>([=] __device__ {
        *cell = 0;
        if constexpr (is_wide<T> && is_wide<int>) *cell = pi<T> + Sizes::of<T>;
    });
}
void start(float *cell) { reset(cell); }
