// build: nvcc -std=c++17
// about: An asm operand is a scalar, or has one conversion to a scalar.
__global__ void store(float2 pair) { asm volatile("" ::"l"(pair)); } // gap: missed error
