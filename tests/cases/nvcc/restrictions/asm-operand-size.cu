// build: nvcc -std=c++17
// about: An assembly operand has another size than its constraint.
__global__ void load(int *v, long wide) { asm("cvt.u32.u64 %0, %1;" : "=r"(*v) : "r"(wide)); }  // expect: error unsupported-in-device-code
