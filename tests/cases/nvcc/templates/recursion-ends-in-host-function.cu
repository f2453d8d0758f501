// build: nvcc -std=c++17
// about: The base case of a recursive template is host-only.
template <int N> struct Power {
  __device__ static float of(float v) { return v * Power<N - 1>::of(v); }  // expect: error host-call-in-device-code
};
template <> struct Power<0> {
  static float of(float) { return 1; }
};
__global__ void cube(float* v) { *v = Power<3>::of(*v); }  // allow
