// Stands in for HIP's half type.
#pragma once
#pragma clang system_header

#include <hip/hip_runtime.h>
#include <type_traits>
#include <xspaced/half.h>

XSPACED_HALF_RAW(__half)

struct __half {
    XSPACED_HALF_STORAGE(__half)
#ifndef __HIP_NO_HALF_CONVERSIONS__
    template <class T> using __if_arithmetic = typename std::enable_if<__is_arithmetic(T)>::type;
    template <class T, __if_arithmetic<T> * = nullptr> __host__ __device__ __half(T);
    template <class T, __if_arithmetic<T> * = nullptr> __host__ __device__ __half &operator=(T);
    template <class T, __if_arithmetic<T> * = nullptr> __host__ __device__ operator T() const;
#endif
#ifndef __HIP_NO_HALF_OPERATORS__
    XSPACED_HALF_OPERATORS(friend __device__, __half)
#endif
};

struct alignas(4) __half2 {
    XSPACED_HALF_PAIR(__half)
#ifndef __HIP_NO_HALF_OPERATORS__
    XSPACED_HALF_OPERATORS(friend __device__, __half2)
#endif
};

XSPACED_HALF_FUNCTIONS(__device__, __half, __half2, half)

typedef __half half;
typedef __half2 half2;
