// build: nvcc -std=c++17 -arch=sm_90
// about: wgmma needs sm_90a, and not sm_90.
__global__ void fence() { asm volatile("{\n.reg .pred p;\nwgmma.fence.sync.aligned;\n}"); } // expect: error unavailable-on-target
