// Stands in for HIP's counterpart of CUDA's bfloat16 type.
#pragma once
#pragma clang system_header

#include <hip/hip_fp16.h>

XSPACED_HALF_RAW(__hip_bfloat16)

struct alignas(2) __hip_bfloat16 {
    XSPACED_HALF_STORAGE(__hip_bfloat16)
    XSPACED_CUDA_HALF_CONVERSIONS(__hip_bfloat16, __half)
};

struct alignas(4) __hip_bfloat162 {
    XSPACED_HALF_PAIR(__hip_bfloat16)
};

XSPACED_HALF_OPERATORS(__host__ __device__, __hip_bfloat16)
XSPACED_HALF_OPERATORS(__host__ __device__, __hip_bfloat162)
XSPACED_HALF_FUNCTIONS(__host__ __device__, __hip_bfloat16, __hip_bfloat162, bfloat16)
