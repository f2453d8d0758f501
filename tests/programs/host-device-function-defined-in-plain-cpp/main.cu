// build: nvcc -std=c++17 -rdc=true
// about: nvlink finds no device code for the member
#include "vector3.h"
__global__ void measure(Vector3 v, float *out) { *out = v.length_squared(); } // expect: error missing-device-definition
int main() { measure<<<1, 1>>>({}, nullptr); }
