// build: nvcc -std=c++17
// about: A kernel takes the address of a host variable.
int total;
__global__ void locate(int** out) {
  *out = &total;  // expect: error host-variable-in-device-code
}
