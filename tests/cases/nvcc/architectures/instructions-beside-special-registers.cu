// build: nvcc -std=c++17 -arch=sm_75
// about: nvcc takes a special register with one percent sign or two, and some are of newer GPUs.
#define WAIT "cp.async.wait_all;"
__global__ void lane(int *p) { asm volatile("mov.u32 %0, %laneid;\n" "cp.async.wait_all;" : "=r"(*p)); } // expect: error unavailable-on-target
__global__ void rank(int *p) { asm("mov.u32 %0, %cluster_ctarank;" : "=r"(*p)); } // expect: error unavailable-on-target
__global__ void cluster(int *p) { asm("mov.u32 %0, %%clusterid.x;" : "=r"(*p)); } // expect: error unavailable-on-target
__global__ void named(int *p) { asm volatile("mov.u32 %0, %%laneid;" WAIT : "=r"(*p)); } // expect: error unavailable-on-target
__global__ void shuffle(int *p) { asm("shfl.up.b32 %0, %0, 1, 0;" : "+r"(*p)); } // expect: error unavailable-on-target
