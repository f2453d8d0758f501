// build: nvcc -std=c++17
// about: Host code reads threadIdx, which compiles and then fails to link.
int slot() {
  return threadIdx.x;  // expect: hazard device-variable-in-host-code
}
