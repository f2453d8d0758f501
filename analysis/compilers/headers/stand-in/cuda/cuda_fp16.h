// Stands in for CUDA's half type.
#pragma once
#pragma clang system_header

#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__

#include <cuda_runtime.h>
#include <xspaced/half.h>

struct __nv_bfloat16;
XSPACED_HALF_RAW(__half)

struct alignas(2) __half {
    XSPACED_HALF_STORAGE(__half)
#ifndef __CUDA_NO_HALF_CONVERSIONS__
    XSPACED_CUDA_HALF_CONVERSIONS(__half, __nv_bfloat16)
#endif
};

struct alignas(4) __half2 {
    XSPACED_HALF_PAIR(__half)
};

#ifndef __CUDA_NO_HALF_OPERATORS__
XSPACED_HALF_OPERATORS(__host__ __device__, __half)
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
XSPACED_HALF_OPERATORS(__host__ __device__, __half2)
#endif
XSPACED_HALF_FUNCTIONS(__host__ __device__, __half, __half2, half)

#ifndef CUDA_NO_HALF
typedef __half half, __nv_half, nv_half;
typedef __half2 half2, __nv_half2, nv_half2;
#endif
