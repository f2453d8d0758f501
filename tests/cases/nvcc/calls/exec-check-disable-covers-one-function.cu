// build: nvcc -std=c++17
// about: The pragma covers the next function only.
struct HostScale { float operator()(float v) const { return 3 * v; } };
#pragma nv_exec_check_disable
template <class F> __host__ __device__ float once(F f, float v) { return f(v); }
template <class F> __host__ __device__ float twice(F f, float v) { return 2 * f(v); }  // expect: warning host-call-in-host-device-code
float both(float v) { return once(HostScale{}, v) + twice(HostScale{}, v); }  // allow
