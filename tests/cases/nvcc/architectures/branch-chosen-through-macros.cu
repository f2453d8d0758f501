// build: nvcc -std=c++17 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90
// about: The older branch is chosen by a macro that another test defines.
#define AMPERE 800
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= AMPERE
#define HAS_ASYNC_COPY
#endif
int slow_copy(int v);
__global__ void copy(int *p) {
#ifdef HAS_ASYNC_COPY
    asm volatile("cp.async.wait_all;");
#else
    *p = slow_copy(*p); // expect: error host-call-in-device-code
#endif
}
