// build: nvcc -std=c++17 -arch=sm_90a
// about: -arch=sm_90a also makes PTX for sm_90, which ptxas checks.
__global__ void arrive() {
#if __CUDA_ARCH__ == 900
    asm volatile("wgmma.fence.sync.aligned;"); // expect: error unavailable-on-target
#endif
#ifdef __CUDA_ARCH_FEAT_SM90_ALL
    asm volatile("wgmma.commit_group.sync.aligned;");
#endif
}
