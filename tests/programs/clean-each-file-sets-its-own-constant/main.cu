// build: nvcc -std=c++17
// about: and so does this file
#include "gain.cuh"
__global__ void amplify(float *out) { *out *= gain; }
int main() { set_gain(3); }
