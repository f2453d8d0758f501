// build: nvcc -std=c++17
// about: In device code nvcc constructs a dependent type without typename, and what uses the object is checked.
struct Storage {
  __device__ Storage(int) {}
  int size() const { return 1; }
};
struct Set { using storage_type = Storage; };
template <class Ref> __global__ void measure(int *out) {
  auto storage = Ref::storage_type(4);
  *out = storage.size(); // expect: error host-call-in-device-code
}
void run(int *out) { measure<Set><<<1, 1>>>(out); }
