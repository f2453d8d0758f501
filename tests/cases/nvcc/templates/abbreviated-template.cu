// build: nvcc -std=c++20
// about: A function with an auto parameter is a template like any other.
struct Gamma { float operator()(float v) const { return v * v; } };
__device__ float apply(auto op, float v) {
  return op(v);  // expect: error host-call-in-device-code
}
__global__ void correct(float* v) { *v = apply(Gamma{}, *v); }  // allow
