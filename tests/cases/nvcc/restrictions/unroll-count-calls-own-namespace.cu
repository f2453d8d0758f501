// build: nvcc -std=c++17
// about: An unroll count in a lambda calls a constexpr host function of the namespace around it.
namespace tiles {
constexpr int depth() { return 4; }
__global__ void fill(int *out) {
    [&] {
#pragma unroll depth()  // expect: error constexpr-call-across-spaces
        for (int i = 0; i < 8; ++i) out[i] = i;
    }();
}
}
