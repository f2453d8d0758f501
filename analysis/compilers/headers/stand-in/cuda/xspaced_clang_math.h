// Math for clang's CUDA. Most of it comes with clang, and needs no toolkit.
#pragma once
#pragma clang system_header

#include <math.h>
#include <string.h>

#pragma push_macro("CUDA_VERSION")
#undef CUDA_VERSION
#define CUDA_VERSION CUDART_VERSION
// clang-format off
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>
// clang-format on
#pragma pop_macro("CUDA_VERSION")

__host__ int min(int, int), max(int, int);
__host__ float rsqrtf(float), rcbrtf(float), erfinvf(float), normcdff(float);
__host__ double rsqrt(double), rcbrt(double), erfinv(double), normcdf(double);
__device__ float rsqrt(float), rcbrt(float), sinpi(float), cospi(float), exp10(float), erfinv(float), normcdf(float);
__device__ void sincos(float, float *, float *), sincospi(float, float *, float *);
