// build: nvcc -std=c++17
// about: In the faulty twin, an unroll count calls a constexpr host function. Here it is a constant.
constexpr int depth() { return 4; }
constexpr int steps = depth();
__global__ void fill(int *out) {
#pragma unroll steps
    for (int i = 0; i < 8; ++i) out[i] = i;
}
