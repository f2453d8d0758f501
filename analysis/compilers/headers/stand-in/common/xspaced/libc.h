// What device code has of the C library, math aside.
#pragma once
#pragma clang system_header

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __NVCC__
#include <new>

// nvcc has one function for both sides, where clang has an overload for each.
extern "C" {
__host__ __device__ int printf(const char *, ...);
__host__ __device__ void *malloc(size_t) noexcept, free(void *) noexcept;
__host__ __device__ void *memcpy(void *, const void *, size_t) noexcept, *memset(void *, int, size_t) noexcept;
__host__ __device__ clock_t clock() noexcept;
__host__ __device__ void __assert_fail(const char *, const char *, unsigned, const char *) noexcept;
}
#define XSPACED_ALLOCATION(brackets, ...)                                                                              \
    __host__ __device__ void *operator new brackets(size_t, ##__VA_ARGS__);                                            \
    __host__ __device__ void operator delete brackets(void *, ##__VA_ARGS__) noexcept;                                 \
    __host__ __device__ void operator delete brackets(void *, size_t, ##__VA_ARGS__) noexcept;
XSPACED_ALLOCATION()
XSPACED_ALLOCATION([])
#ifdef __cpp_aligned_new
XSPACED_ALLOCATION(, std::align_val_t)
XSPACED_ALLOCATION([], std::align_val_t)
#endif
__host__ __device__ void *operator new(size_t, void *) noexcept, *operator new[](size_t, void *) noexcept;
__host__ __device__ void operator delete(void *, void *) noexcept, operator delete[](void *, void *) noexcept;
#else
extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t), free(void *);
__device__ void __assert_fail(const char *, const char *, unsigned, const char *);
}
#ifdef __HIP__
__device__ void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
__device__ long long clock();
__device__ void abort();
#endif
namespace std {
using ::free;
using ::malloc;
using ::memcpy;
using ::memset;
using ::printf;
} // namespace std

// clang's version of this header builds the device's operator new on the malloc above.
#include <new>
#endif
