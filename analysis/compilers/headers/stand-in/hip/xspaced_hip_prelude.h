// What clang puts before every HIP file. Its own wrapper needs no more of ROCm than the version.
#pragma once
#pragma clang system_header

#include <__clang_hip_runtime_wrapper.h>

// clang's <new> has these, but is on the path only once clang has found a ROCm.
#ifndef __CLANG_CUDA_WRAPPERS_NEW
__device__ void *operator new(size_t), *operator new[](size_t);
__device__ void *operator new(size_t, void *) noexcept, *operator new[](size_t, void *) noexcept;
__device__ void operator delete(void *) noexcept, operator delete[](void *) noexcept;
__device__ void operator delete(void *, size_t) noexcept, operator delete[](void *, size_t) noexcept;
#endif
