// build: nvcc -std=c++17
// about: An explicit instantiation is checked with no launch.
struct Gamma { float operator()(float v) const { return v * v; } };
template <class Op> __global__ void map(float* v, Op op) {
  *v = op(*v);  // expect: error host-call-in-device-code
}
template __global__ void map<Gamma>(float*, Gamma);  // allow
