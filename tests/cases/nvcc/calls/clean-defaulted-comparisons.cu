// build: nvcc -std=c++20
// about: A defaulted comparison takes its callers' space, also as a friend, in a template, or defaulted later.
#include <compare>
struct Tile { int row; friend bool operator==(const Tile &, const Tile &) = default; };
struct Rank { int level; friend auto operator<=>(const Rank &, const Rank &) = default; };
template <class T> struct Box { T item; friend constexpr bool operator==(Box, Box) noexcept = default; };
struct Late { int v; friend bool operator==(const Late &, const Late &); };
inline bool operator==(const Late &, const Late &) = default;
struct Marked { int v; __device__ friend bool operator==(const Marked &, const Marked &) = default; };
__global__ void compare(Tile *t, Rank *r, Box<Tile> *b, Late *l, float *f, bool *out) {
    *out = t[0] != t[1] && r[0] == r[1] && b[0] == b[1] && l[0] == l[1];
    out[1] = (f[0] <=> f[1]) != std::partial_ordering::unordered;
}
bool on_host(Marked one, Marked other) { return one == other; }
