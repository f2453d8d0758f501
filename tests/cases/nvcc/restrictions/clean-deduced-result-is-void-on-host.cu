// build: nvcc -std=c++17
// about: In the faulty twin, the host sees void as the deduced result of a device functor. Here the type is written.
#include <type_traits>
struct Square { __device__ int operator()(int i) const { return i * i; } };
template <class Op> bool yields(Op) { return !std::is_void_v<std::invoke_result_t<Op, int>>; }
bool test() { return yields(Square{}); }
