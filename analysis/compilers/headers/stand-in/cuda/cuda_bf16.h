// Stands in for CUDA's bfloat16 type.
#pragma once
#pragma clang system_header

#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__

#include <cuda_fp16.h>

XSPACED_HALF_RAW(__nv_bfloat16)

struct alignas(2) __nv_bfloat16 {
    XSPACED_HALF_STORAGE(__nv_bfloat16)
#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
    XSPACED_CUDA_HALF_CONVERSIONS(__nv_bfloat16, __half)
#endif
};

struct alignas(4) __nv_bfloat162 {
    XSPACED_HALF_PAIR(__nv_bfloat16)
};

#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
XSPACED_HALF_OPERATORS(__host__ __device__, __nv_bfloat16)
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
XSPACED_HALF_OPERATORS(__host__ __device__, __nv_bfloat162)
#endif
XSPACED_HALF_FUNCTIONS(__host__ __device__, __nv_bfloat16, __nv_bfloat162, bfloat16)

#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
