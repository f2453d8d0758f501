// build: nvcc -std=c++17
// about: A friend operator defined in its class does not inherit any space from the members.
struct Key {
  unsigned bits;
  __host__ __device__ unsigned hash() const { return bits * 31u; }
  friend bool operator==(Key a, Key b) { return a.bits == b.bits; }
};
__global__ void find(const Key* keys, Key wanted, int* at) {
  if (keys[threadIdx.x] == wanted) *at = threadIdx.x;  // expect: error host-call-in-device-code
}
