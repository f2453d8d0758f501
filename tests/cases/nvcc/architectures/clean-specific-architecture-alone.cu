// build: nvcc -std=c++17 -arch=sm_75 -arch=compute_90a -code=sm_90a
// about: Only the last -arch counts, and with -code it implies no plain architecture.
__global__ void arrive() { asm volatile("wgmma.fence.sync.aligned;"); }
