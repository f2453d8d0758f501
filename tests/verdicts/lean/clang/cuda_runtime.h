// The specifiers, built-in variables and launches of CUDA and HIP, without the libraries that make clang slow.
#pragma once
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
struct builtin_index {
    __declspec(property(get = get)) unsigned x, y, z;
    static __device__ unsigned get();
};
extern const __device__ builtin_index threadIdx, blockIdx, blockDim, gridDim;
extern "C" int __cudaPushCallConfiguration(dim3, dim3, __SIZE_TYPE__ = 0, void * = 0);
extern "C" int __hipPushCallConfiguration(dim3, dim3, __SIZE_TYPE__ = 0, void * = 0);
extern "C" __device__ int printf(const char *, ...);
