// build: nvcc -std=c++17
// about: In the faulty twin, an assembly operand has another size than its constraint. Here they match.
__global__ void load(int *v, long wide) { asm("cvt.u32.u64 %0, %1;" : "=r"(*v) : "l"(wide)); }
