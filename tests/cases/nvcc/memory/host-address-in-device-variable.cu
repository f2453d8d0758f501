// build: nvcc -std=c++17
// about: A device variable cannot point to a host variable.
int steps;
__device__ int *counter = &steps; // expect: error host-variable-in-device-code
