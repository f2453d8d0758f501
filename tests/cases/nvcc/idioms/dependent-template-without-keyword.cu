// build: nvcc -std=c++17
// about: After typename, nvcc takes a dependent name with arguments for a template, and the code around it is checked.
int seed();
struct Map { template <class Tag> struct view { int size; }; };
template <class Owner> __global__ void measure(int *out) {
  typename Owner::view<int> view{};
  *out = view.size + seed(); // expect: error host-call-in-device-code
}
void run(int *out) { measure<Map><<<1, 1>>>(out); }
