// The tests never open this file.
#include "blend.cuh"

__global__ void tint(float *pixels) { pixels[0] = blend(pixels[0], 1); }

void run_tint(float *pixels) { tint<<<1, 1>>>(pixels); }
