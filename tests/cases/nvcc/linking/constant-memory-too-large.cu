// build: nvcc -std=c++17
// about: Two tables pass 64 KiB together, though only one is used.
__constant__ float sines[12000]; // expect: error too-much-static-memory
__constant__ float cosines[8000];
__global__ void look_up(float *v) { *v = sines[threadIdx.x]; }
