// build: nvcc -std=c++17 -arch=sm_80 -G
// about: Nothing removes a function that no kernel calls.
__device__ void publish() { asm volatile("fence.proxy.async;"); } // expect: error unavailable-on-target
