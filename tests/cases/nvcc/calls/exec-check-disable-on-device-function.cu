// build: nvcc -std=c++17
// about: The pragma cannot give a device function a host callee.
int next_serial();
#pragma nv_exec_check_disable
__device__ int stamp() {
  return next_serial();  // expect: error host-call-in-device-code
}
