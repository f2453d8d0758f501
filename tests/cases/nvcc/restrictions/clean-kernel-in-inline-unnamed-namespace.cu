// build: nvcc -std=c++17
// about: In the faulty twin, a kernel is in an inline unnamed namespace. Here the namespace is not inline.
namespace {
__global__ void clear(int *v) { *v = 0; }
}
