// build: nvcc -std=c++17
// about: Most of the C library has no device version.
#include <cstdlib>
#include <cstring>
__global__ void scramble(const char* name, int* out) {
  out[0] = rand();  // expect: error host-call-in-device-code
  out[1] = strlen(name);  // expect: error host-call-in-device-code
}
