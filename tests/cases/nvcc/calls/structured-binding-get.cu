// build: nvcc -std=c++17
// about: A structured binding calls a host-only get.
#include <utility>
struct Span {
  int first, count;
  template <std::size_t I> int get() const { return I == 0 ? first : count; }
};
template <> struct std::tuple_size<Span> : std::integral_constant<std::size_t, 2> {};
template <std::size_t I> struct std::tuple_element<I, Span> { using type = int; };
__global__ void last(Span span, int* out) {
  auto [first, count] = span;  // expect: error host-call-in-device-code
  *out = first + count - 1;
}
