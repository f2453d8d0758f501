// build: nvcc -std=c++17 -gencode arch=compute_75,code=sm_75 -gencode arch=compute_90,code=sm_90
// about: Tests of the pass and of the architecture as real code has them.
#if __CUDA_ARCH__ >= 800
#define BLOCKS_PER_SM 2
#else
#define BLOCKS_PER_SM 1
#endif
#ifdef __CUDA_ARCH__
constexpr bool on_device = true;
#else
constexpr bool on_device = false;
#endif
__global__ void __launch_bounds__(256, BLOCKS_PER_SM) fill(int *p) { *p = BLOCKS_PER_SM + on_device; }
void log_value(int);
inline int trailing_zeros(int v) {
#ifdef __CUDA_ARCH__
    return v & 1;
#else
    return v & 3;
#endif
}
void run(int *p) {
#ifndef __CUDA_ARCH__
    log_value(on_device + trailing_zeros(4));
#endif
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 530
    fill<<<1, 1>>>(p);
#else
    log_value(0);
#endif
}
