// Stands in for the HIP runtime.
#pragma once
#pragma clang system_header

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__
#endif

#include <hip/hip_version.h>
#include <xspaced/specifiers.h>

#include <stdint.h>
#include <xspaced/intrinsics.h>
#include <xspaced/libc.h>

// The user's command may define these names too.
#pragma push_macro("API")
#pragma push_macro("ATTRIBUTE")
#pragma push_macro("MAKE")
#define API(name) hip##name
#define MAKE(name) make_hip##name
#define ATTRIBUTE(name) hipDeviceAttribute##name
#define XSPACED_ERROR hipError_t
#define XSPACED_STREAM ihipStream_t
#define XSPACED_EVENT ihipEvent_t
#define XSPACED_DEVICE_ATTRIBUTE hipDeviceAttribute_t
#define XSPACED_DEVICE_PROPERTIES hipDeviceProp_t
#define XSPACED_POINTER_ATTRIBUTES hipPointerAttribute_t
#include <xspaced/runtime.h>
#pragma pop_macro("API")
#pragma pop_macro("MAKE")
#pragma pop_macro("ATTRIBUTE")

typedef void *hipDeviceptr_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
constexpr hipError_t hipErrorOutOfMemory = hipErrorMemoryAllocation;
constexpr int hipHostMallocDefault = 0, hipHostMallocPortable = 1, hipHostMallocMapped = 2;

template <class T> __host__ hipError_t hipHostMalloc(T **, size_t, unsigned flags = 0);
extern "C" {
__host__ hipError_t hipInit(unsigned flags), hipHostFree(void *);
__host__ hipError_t hipMemcpyHtoD(void *dst, const void *src, size_t),
    hipMemcpyDtoH(void *dst, const void *src, size_t);
__host__ hipError_t hipModuleLoad(hipModule_t *, const char *path), hipModuleLoadData(hipModule_t *, const void *);
__host__ hipError_t hipModuleUnload(hipModule_t), hipModuleGetFunction(hipFunction_t *, hipModule_t, const char *name);
__host__ hipError_t hipModuleLaunchKernel(hipFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                                          unsigned shared, hipStream_t, void **arguments, void **extra);

// What clang turns <<<>>> into, with and without -fhip-new-launch-api.
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, hipStream_t stream = 0);
hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t shared = 0, hipStream_t stream = 0);
}

#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...)                                                   \
    do {                                                                                                               \
        (kernel)<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__);                                                \
    } while (0)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_SYMBOL(variable) variable
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)
#define hipStreamDefault 0
#define hipStreamPerThread ((hipStream_t)2)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
