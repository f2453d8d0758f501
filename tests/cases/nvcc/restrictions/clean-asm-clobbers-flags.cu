// build: nvcc -std=c++17
// about: In the faulty twin, inline assembly in a kernel clobbers cc. Here it clobbers memory.
__global__ void fence() { asm volatile("membar.gl;" ::: "memory"); }
