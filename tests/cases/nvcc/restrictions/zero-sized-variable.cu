// build: nvcc -std=c++17
// about: A kernel declares an array of no elements.
__global__ void pad(int *v) { int spare[0]; *v = sizeof spare; spare[*v] = 0; }  // expect: error unsupported-in-device-code
