// build: nvcc -std=c++17
// about: Without separate compilation, a host declaration of a device variable is a second definition.
extern float gain;
__constant__ float gain;  // expect: error invalid-memory-space
