// build: nvcc -std=c++17
// about: The host sees void as the deduced result of a device functor.
#include <type_traits>
struct Square { __device__ auto operator()(int i) const { return i * i; } };
template <class Op> bool yields(Op) { return !std::is_void_v<std::invoke_result_t<Op, int>>; }  // expect: hazard device-lambda-result-on-host
bool test() { return yields(Square{}); }
