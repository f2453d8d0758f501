// build: nvcc -std=c++20
// about: != is rewritten to a host-only ==.
struct Key {
  unsigned bits;
  bool operator==(const Key& other) const { return bits == other.bits; }
};
__global__ void differs(const Key* keys, bool* out) {
  *out = keys[0] != keys[1];  // expect: error host-call-in-device-code
}
