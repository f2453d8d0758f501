// build: nvcc -std=c++17
// about: A comment, or the operand of sizeof, in an unroll count calls nothing.
constexpr int depth() { return 4; }
__global__ void fill(int *out) {
#pragma unroll /* depth() */ (sizeof(depth()))
    for (int i = 0; i < 8; ++i) out[i] = i;
}
