// build: nvcc -std=c++17
// about: The address is not known when compiling.
constexpr int limits[] = {1, 2};
__global__ void chosen(int *out) { *out = *(limits + *out); } // expect: error host-variable-in-device-code
