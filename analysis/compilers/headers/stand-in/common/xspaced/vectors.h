// The vector types with their makers, dim3, and the built-in variables.
#pragma once
#pragma clang system_header

#include <xspaced/specifiers.h>

// HIP's vectors have constructors and arithmetic. CUDA's are bare structs, and programs bring their own operators.
#ifdef __HIP__
#include <xspaced/hip_vectors.h>
#define XSPACED_VECTOR(name, T, size, alignment, ...) typedef HIP_vector_type<T, size> name##size;
#else
#define XSPACED_VECTOR(name, T, size, alignment, ...)                                                                  \
    struct __align__(alignment) name##size {                                                                           \
        T __VA_ARGS__;                                                                                                 \
    };
#endif

#define XSPACED_VECTORS(name, T)                                                                                       \
    XSPACED_VECTOR(name, T, 1, sizeof(T), x)                                                                           \
    XSPACED_VECTOR(name, T, 2, 2 * sizeof(T), x, y)                                                                    \
    XSPACED_VECTOR(name, T, 3, sizeof(T), x, y, z)                                                                     \
    XSPACED_VECTOR(name, T, 4, sizeof(T) < 4 ? 4 * sizeof(T) : 16, x, y, z, w)                                         \
    __host__ __device__ name##1 make_##name##1(T x);                                                                   \
    __host__ __device__ name##2 make_##name##2(T x, T y);                                                              \
    __host__ __device__ name##3 make_##name##3(T x, T y, T z);                                                         \
    __host__ __device__ name##4 make_##name##4(T x, T y, T z, T w);
XSPACED_VECTORS(char, signed char)
XSPACED_VECTORS(uchar, unsigned char)
XSPACED_VECTORS(short, short)
XSPACED_VECTORS(ushort, unsigned short)
XSPACED_VECTORS(int, int)
XSPACED_VECTORS(uint, unsigned)
XSPACED_VECTORS(long, long)
XSPACED_VECTORS(ulong, unsigned long)
XSPACED_VECTORS(longlong, long long)
XSPACED_VECTORS(ulonglong, unsigned long long)
XSPACED_VECTORS(float, float)
XSPACED_VECTORS(double, double)

struct dim3 {
    unsigned x, y, z;
    __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
#ifndef __HIP__
    __host__ __device__ constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
#endif
};

#if defined(__NVCC__)
extern "C" {
extern const uint3 threadIdx, blockIdx;
extern const dim3 blockDim, gridDim;
extern const int warpSize;
}
#elif defined(__HIP__)
// Reading a coordinate is a call, so clang rejects it in host code.
struct __hip_coordinates {
    __declspec(property(get = __get_x)) unsigned x;
    __declspec(property(get = __get_y)) unsigned y;
    __declspec(property(get = __get_z)) unsigned z;
    static __device__ unsigned __get_x(), __get_y(), __get_z();
    __device__ operator dim3() const;
};
extern const __device__ __hip_coordinates threadIdx, blockIdx, blockDim, gridDim;
static constexpr int warpSize = 64;
#else
#include <__clang_cuda_builtin_vars.h>
#endif
