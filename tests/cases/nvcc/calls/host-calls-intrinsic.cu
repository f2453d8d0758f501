// build: nvcc -std=c++17
// about: Host code calls a device intrinsic.
int set_bits(unsigned mask) {
  return __popc(mask);  // expect: error device-call-in-host-code
}
