// build: nvcc -std=c++17
// about: A device function with a deduced type is named in an alias, a base, a signature and a constexpr device function.
__device__ auto lane(int n) { return n; }
using Lane = decltype(lane(1));  // expect: error deduced-type-outside-device-code
template <class T> struct Tag {};
struct Tagged : Tag<decltype(lane)> {};  // expect: error deduced-type-outside-device-code
__device__ void take(decltype(lane(1)) n) {}  // expect: error deduced-type-outside-device-code
__device__ constexpr int first(int n) { return n ? lane(n) : 0; }  // expect: error deduced-type-outside-device-code
