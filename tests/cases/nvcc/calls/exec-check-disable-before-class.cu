// build: nvcc -std=c++17
// about: Before a class, the pragma covers none of its members.
int next_serial();
#pragma nv_exec_check_disable
struct Stamper {
  __host__ __device__ int stamp() const { return next_serial(); }  // expect: warning host-call-in-host-device-code
};
int run() { return Stamper().stamp(); }
