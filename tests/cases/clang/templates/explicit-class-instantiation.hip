// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: Instantiating a whole class emits a host-device member that nothing calls.
#include <hip/hip_runtime.h>
struct Gamma { float operator()(float v) const { return v * v; } };
template <class Op> struct Filter {
  Op op;
  __host__ __device__ float run(float v) const;
};
template <class Op> __host__ __device__ float Filter<Op>::run(float v) const {
  return op(v);  // expect: error host-call-in-device-code
}
template struct Filter<Gamma>;  // allow
