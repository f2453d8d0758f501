// build: nvcc -std=c++17
// about: A const whose value is not a constant does not exist on the device.
int read_limit();
const int limit = read_limit();
__global__ void clip(int* v) {
  if (*v > limit) *v = 0;  // expect: error host-variable-in-device-code
}
