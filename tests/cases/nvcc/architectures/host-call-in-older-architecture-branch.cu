// build: nvcc -std=c++17 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90
// about: only the branch for the older GPU calls the host
int slow_sum(int v);
__global__ void sum(int *out) {
#if __CUDA_ARCH__ >= 800
    *out = __reduce_add_sync(~0u, *out);
#else
    *out = slow_sum(*out); // expect: error host-call-in-device-code
#endif
}
