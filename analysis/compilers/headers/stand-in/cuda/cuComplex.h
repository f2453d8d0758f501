// Stands in for CUDA's C complex numbers.
#pragma once
#pragma clang system_header

#include <cuda_runtime.h>

#define XSPACED_COMPLEX(Complex, T, suffix)                                                                            \
    typedef T##2 Complex;                                                                                              \
    __host__ __device__ T cuCreal##suffix(Complex), cuCimag##suffix(Complex), cuCabs##suffix(Complex);                 \
    __host__ __device__ Complex make_##Complex(T, T), cuConj##suffix(Complex), cuCadd##suffix(Complex, Complex),       \
        cuCsub##suffix(Complex, Complex), cuCmul##suffix(Complex, Complex), cuCdiv##suffix(Complex, Complex),          \
        cuCfma##suffix(Complex, Complex, Complex);
XSPACED_COMPLEX(cuFloatComplex, float, f)
XSPACED_COMPLEX(cuDoubleComplex, double, )
typedef cuFloatComplex cuComplex;
__host__ __device__ cuComplex make_cuComplex(float, float);
