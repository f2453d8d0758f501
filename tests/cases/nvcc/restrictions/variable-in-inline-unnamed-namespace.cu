// build: nvcc -std=c++17
// about: A device variable is in an inline unnamed namespace.
inline namespace {
namespace tuning { __constant__ int level; }  // expect: error invalid-memory-space
}
