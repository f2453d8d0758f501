// build: nvcc -std=c++17
// about: Host code takes the address of a __shared__ variable.
__shared__ int tile[4];
int *corner() { return &tile[0]; }  // expect: warning device-variable-in-host-code
