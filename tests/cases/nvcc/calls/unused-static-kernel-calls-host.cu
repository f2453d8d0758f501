// build: nvcc -std=c++17
// about: A kernel is checked even if it is static and never launched.
int next_serial();
static __global__ void stamp(int* out) {
  *out = next_serial();  // expect: error host-call-in-device-code
}
