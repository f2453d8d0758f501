// build: nvcc -std=c++17 -arch=sm_75
// about: The optimizer removes an asm statement that is not volatile, if nothing reads its result.
__global__ void total() {
    unsigned sum;
    asm("redux.sync.add.u32 %0, 1, -1;" : "=r"(sum)); // gap: extra error unavailable-on-target
}
