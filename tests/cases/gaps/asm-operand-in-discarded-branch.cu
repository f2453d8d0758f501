// build: nvcc -std=c++17
// about: Outside a template, nvcc also checks the asm operands of a branch that if constexpr discards.
__global__ void store(long wide) {
    if constexpr (sizeof(long) == 4) asm volatile("" ::"r"(wide)); // gap: missed error
}
