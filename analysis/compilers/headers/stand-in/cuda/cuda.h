// Stands in for the driver's header, which most programs include only for its version and its handles.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>
#include <stdint.h>

#define CUDA_VERSION CUDART_VERSION

enum CUresult { CUDA_SUCCESS };
typedef int CUdevice;
typedef unsigned long long CUdeviceptr, CUtexObject;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;

extern "C" {
CUresult cuMemAlloc(CUdeviceptr *, size_t), cuMemAllocManaged(CUdeviceptr *, size_t, unsigned flags);
CUresult cuMemAllocHost(void **, size_t), cuMemFree(CUdeviceptr), cuMemFreeHost(void *);
CUresult cuMemcpyHtoD(CUdeviceptr, const void *, size_t), cuMemcpyDtoH(void *, CUdeviceptr, size_t);
CUresult cuMemsetD8(CUdeviceptr, unsigned char, size_t), cuMemsetD32(CUdeviceptr, unsigned, size_t);
CUresult cuLaunchKernel(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned shared,
                        CUstream, void **arguments, void **extra);
}
