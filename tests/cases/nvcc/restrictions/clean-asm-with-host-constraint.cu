// build: nvcc -std=c++17
// about: In the faulty twin, inline assembly in a kernel has a constraint that only the host's has. Here it has one of PTX's.
__global__ void load(int *v) { asm("mov.u32 %0, %1;" : "=r"(v[0]) : "r"(v[1])); }
