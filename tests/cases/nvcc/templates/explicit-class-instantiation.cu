// build: nvcc -std=c++17
// about: Instantiating a whole class checks a device member that nothing calls.
struct Gamma { float operator()(float v) const { return v * v; } };
template <class Op> struct Filter {
  Op op;
  __device__ float run(float v) const;
};
template <class Op> __device__ float Filter<Op>::run(float v) const {
  return op(v);  // expect: error host-call-in-device-code
}
template struct Filter<Gamma>;  // allow
