// build: nvcc -std=c++17
// about: In the faulty twin, a device variable is in an inline unnamed namespace. Here the namespace is not inline.
namespace {
namespace tuning { __constant__ int level; }
}
