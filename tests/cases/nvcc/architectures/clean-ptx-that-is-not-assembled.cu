// build: nvcc -std=c++17 -gencode arch=compute_75,code=compute_75 -gencode arch=compute_80,code=sm_80
// about: Nothing checks the PTX of a target that gets no machine code, nor a function that no kernel calls.
__device__ void never_called() { asm volatile("wgmma.fence.sync.aligned;"); }
__global__ void drain() { asm volatile("cp.async.wait_all;"); }
