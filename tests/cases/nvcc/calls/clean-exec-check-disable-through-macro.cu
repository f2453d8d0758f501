// build: nvcc -std=c++17
// about: The pragma comes from _Pragma in a macro, as in Thrust, on a member template.
#define NO_SPACE_CHECK _Pragma("nv_exec_check_disable")
struct HostScale { float operator()(float v) const { return 3 * v; } };
struct DeviceScale { __device__ float operator()(float v) const { return 3 * v; } };
struct Invoker {
  NO_SPACE_CHECK
  template <class F> __host__ __device__ static float apply(F f, float v) { return f(v); }
};
__global__ void scale(float* v) { *v = Invoker::apply(DeviceScale{}, *v); }
float scale_on_host(float v) { return Invoker::apply(HostScale{}, v); }
