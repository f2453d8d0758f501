// build: nvcc -std=c++17
// about: In device code nvcc takes a dependent type without typename as a template argument and in sizeof, and the rest is checked.
struct Arena {
  template <class T, int N> __device__ T *allocate() { return nullptr; }
};
struct Config { using tile = float; };
int stages();
template <class C> __global__ void measure(Arena arena, int *out) {
  *out = *arena.allocate<C::tile, 2>();
  *out += sizeof(C::tile) * stages(); // expect: error host-call-in-device-code
}
void run(int *out) { measure<Config><<<1, 1>>>(Arena{}, out); }
