// build: nvcc -std=c++17
// about: In device code nvcc takes arguments after a dependent object's operator() without the template keyword.
struct Equal {
  template <bool IsInsert> bool operator()(int one, int other) const { return one == other; }
};
template <class Predicate> __device__ bool probe(Predicate predicate, int key) {
  return predicate.operator()<true>(key, 0); // expect: error host-call-in-device-code
}
__global__ void insert(bool *out) { *out = probe(Equal{}, 1); }
