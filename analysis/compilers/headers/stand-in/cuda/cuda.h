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
