// build: nvcc -std=c++17
// about: An unroll count and an alignment name a local lambda and a type, and not the host functions of another namespace.
namespace host {
constexpr int depth(int n) { return n; }
constexpr int count(int n) { return n; }
}
using count = int;
__global__ void fill(int *out) {
    constexpr auto depth = [](int n) { return n; };
    alignas(count(16)) int cells[4] = {};
#pragma unroll (depth(4))
    for (int i = 0; i < 4; ++i) out[i] = cells[i];
}
