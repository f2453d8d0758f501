// build: nvcc -std=c++17
// about: Inline assembly in a kernel clobbers cc.
__global__ void fence() { asm volatile("membar.gl;" ::: "cc"); }  // expect: error unsupported-in-device-code
