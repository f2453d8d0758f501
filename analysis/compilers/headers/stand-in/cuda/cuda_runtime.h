// Stands in for the CUDA runtime, which nvcc and clang put before every file.
#pragma once
#pragma clang system_header

// Programs test these to learn what has been included.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12080
#define CUDARTAPI
#define CUDART_CB

#ifndef __NVCC__
// These overloads must come before the standard library's, or its constexpr functions would take both sides.
#include <__clang_cuda_math_forward_declares.h>
#define __CUDACC__
#endif

#include <xspaced/specifiers.h>

#include <climits>
#include <cmath>
#include <cstdlib>
#include <utility>
#include <xspaced/vectors.h>

#ifdef __NVCC__
#include <xspaced/nvcc_math.h>
#else
#include "xspaced_clang_math.h"
#endif

#include <xspaced/intrinsics.h>
#include <xspaced/libc.h>

// The user's command may define these names too.
#pragma push_macro("API")
#pragma push_macro("ATTRIBUTE")
#pragma push_macro("MAKE")
#define API(name) cuda##name
#define MAKE(name) make_cuda##name
#define ATTRIBUTE(name) cudaDevAttr##name
#define XSPACED_ERROR cudaError
#define XSPACED_STREAM CUstream_st
#define XSPACED_EVENT CUevent_st
#define XSPACED_DEVICE_ATTRIBUTE cudaDeviceAttr
#define XSPACED_DEVICE_PROPERTIES cudaDeviceProp
#define XSPACED_POINTER_ATTRIBUTES cudaPointerAttributes
#include <xspaced/runtime.h>
#pragma pop_macro("API")
#pragma pop_macro("MAKE")
#pragma pop_macro("ATTRIBUTE")

#define cudaStreamDefault 0
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

typedef struct cudaLaunchConfig_st {
    dim3 gridDim, blockDim;
    size_t dynamicSmemBytes;
    cudaStream_t stream;
    struct cudaLaunchAttribute_st *attrs;
    unsigned numAttrs;
} cudaLaunchConfig_t;
extern "C" __host__ cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *, const void *kernel, void **arguments);
template <class... Parameters, class... Arguments>
__host__ cudaError_t cudaLaunchKernelEx(const cudaLaunchConfig_t *, void (*kernel)(Parameters...), Arguments &&...);

// What clang turns <<<>>> into, on the host and in a kernel.
extern "C" {
XSPACED_ALSO_IN_KERNELS unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                                             void *stream = 0);
#if defined(__NVCC__) || defined(__CLANG_RDC__)
__device__ void *cudaGetParameterBuffer(size_t alignment, size_t size);
__device__ cudaError_t cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block, unsigned shared,
                                        cudaStream_t stream);
#endif
}
