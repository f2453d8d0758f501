// The specifiers. Under the nvcc dialect the prelude has defined those that name a space, as annotations.
#pragma once
#pragma clang system_header

#ifndef __NVCC__
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((annotate("launch_bounds")))
#define __cluster_dims__(...)
#define __maxnreg__(count)
#endif

#define __forceinline__ inline __attribute__((always_inline))
#define __inline_hint__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)
