// build: nvcc -std=c++17 --extended-lambda
// about: the device gets pointers into, and pointers from, what these functions are given
#include "row.h"
template <class Body> __global__ void sweep(Body body) { body(); }
void lay_out(const Ruler &ruler, float *spots) {
    const float *ticks = ruler.ticks;
    sweep<<<1, 1>>>([=] __device__ { *spots = *ticks; }); // expect: hazard host-memory-in-device-code
}
void copy(const Buffers &buffers) { sweep<<<1, 1>>>([=] __device__ { *buffers.out = *buffers.in; }); }
void clear(Buffers buffers) { sweep<<<1, 1>>>([=] __device__ { *buffers.out = 0; }); }
void mark(float *&cells) { sweep<<<1, 1>>>([=] __device__ { *cells = 7; }); }
