// build: nvcc -std=c++17
// about: The pragma hides a host call that a kernel reaches, and the kernel comes out empty.
struct HostScale {
  float operator()(float v) const { return 3 * v; }  // allow
};
#pragma nv_exec_check_disable
template <class F> __host__ __device__ float apply(F f, float v) {
  return f(v);  // expect: hazard silenced-host-call
}
__global__ void scale(float* v) { *v = apply(HostScale{}, *v); }  // allow
