// The toolkit's own specifiers, built-in variables and launches, without the libraries that make nvcc slow.
#pragma once
#include <cuda_runtime_api.h>
#include <device_launch_parameters.h>
#include <stdio.h>

extern "C" __host__ __device__ __device_builtin__ __cudart_builtin__ int printf(const char *, ...);
extern "C" __device__ __device_builtin__ void __syncthreads();

// What a launch is turned into.
extern "C" __host__ __device__ unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, struct CUstream_st * = 0);
cudaError_t __cudaGetKernel(cudaKernel_t *, const void *);
cudaError_t __cudaLaunchKernel_helper(cudaKernel_t, dim3, dim3, void **, size_t, cudaStream_t);
