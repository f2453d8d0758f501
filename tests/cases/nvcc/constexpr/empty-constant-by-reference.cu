// build: nvcc -std=c++17
// about: An empty constexpr object can be copied in device code, but not referred to.
struct Negate { __device__ int operator()(int v) const { return -v; } };
constexpr Negate negate{};
__device__ int apply(Negate op, int v) { return op(v); }
__global__ void copied(int *v) { *v = apply(negate, *v); }
__global__ void called(int *v) { *v = negate(*v); }  // expect: error host-variable-in-device-code
