// build: nvcc -std=c++17
// about: One functor of a pack is host-only.
struct Halve { __device__ float operator()(float v) const { return v / 2; } };
struct Shift { float operator()(float v) const { return v + 1; } };
template <class... Ops> __global__ void pipeline(float* v, Ops... ops) {
  ((*v = ops(*v)), ...);  // expect: error host-call-in-device-code
}
void run(float* v) { pipeline<<<1, 1>>>(v, Halve{}, Shift{}); }  // allow
