// build: nvcc -std=c++17
// about: ptxas stops at an unresolved extern function, and names no line
#include "shapes.cuh"
__global__ void measure(float *out) { *out = area(2); } // expect: error missing-device-definition
int main() {}
