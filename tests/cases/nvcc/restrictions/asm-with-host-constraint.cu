// build: nvcc -std=c++17
// about: Inline assembly in a kernel has a constraint that only the host's has.
__global__ void load(int *v) { asm("mov.u32 %0, %1;" : "=r"(v[0]) : "m"(v[1])); }  // expect: error unsupported-in-device-code
