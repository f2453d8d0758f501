// build: nvcc -std=c++20
// about: A defaulted comparison takes the space of its callers.
struct Key {
  unsigned bits;
  bool operator==(const Key&) const = default;
};
__global__ void same(const Key* keys, bool* out) { *out = keys[0] == keys[1]; }
