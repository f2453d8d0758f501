// build: nvcc -std=c++17 -rdc=true -diag-suppress 20011
// about: the warning is off, and no kernel of this file reaches the host call
#include "clip.cuh"
int ceiling() { return 100; }
__host__ __device__ int clip(int sample) { return sample < ceiling() ? sample : 100; } // expect: hazard silenced-host-call
