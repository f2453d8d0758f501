// build: nvcc -std=c++17 -arch=sm_80 -dlto
// about: The link drops the function before anything assembles it.
__device__ void publish() { asm volatile("fence.proxy.async;"); }
