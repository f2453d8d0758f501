// build: nvcc -std=c++17
// about: A kernel takes the address of a host function.
float soften(float v);
__global__ void choose(float (**slot)(float)) {
  *slot = soften;  // expect: error host-call-in-device-code
}
