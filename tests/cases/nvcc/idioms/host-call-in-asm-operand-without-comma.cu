// build: nvcc -std=c++17
// about: nvcc does without the comma between two operands, and checks both.
int seed();
__global__ void add(int *out) {
  asm("add.s32 %0, %1, %2;" : "=r"(*out) : "r"(1) "r"(seed()));  // expect: error host-call-in-device-code
}
