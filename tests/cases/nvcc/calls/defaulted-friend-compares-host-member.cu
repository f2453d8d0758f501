// build: nvcc -std=c++20
// about: A defaulted friend is only as good as its members' comparisons.
struct Label { int id; bool operator==(const Label &other) const { return id == other.id; } };
struct Tile { Label label; friend bool operator==(const Tile &, const Tile &) = default; };
__global__ void compare(Tile *t, bool *out) { *out = t[0] == t[1]; } // expect: error host-call-in-device-code
