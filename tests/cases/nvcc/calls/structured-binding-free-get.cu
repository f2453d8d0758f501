// build: nvcc -std=c++17
// about: A structured binding calls a free get.
#include <utility>
struct Single { int value; };
template <int I> int get(Single s) { return s.value; }
template <> struct std::tuple_size<Single> { static constexpr int value = 1; };
template <> struct std::tuple_element<0, Single> { using type = int; };
__global__ void read(Single s, int *out) { auto [value] = s; *out = value; } // expect: error host-call-in-device-code
