// Stands in for HIP's older bfloat16 type.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>
#include <xspaced/half.h>

struct hip_bfloat16 {
    uint16_t data;
    hip_bfloat16() = default;
    __host__ __device__ explicit hip_bfloat16(float);
    __host__ __device__ operator float() const;
    static __host__ __device__ hip_bfloat16 round_to_bfloat16(float);
};

XSPACED_HALF_OPERATORS(__host__ __device__, hip_bfloat16)
