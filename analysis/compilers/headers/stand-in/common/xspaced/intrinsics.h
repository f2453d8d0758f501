// Synchronisation, warp functions, atomics and bit tricks.
#pragma once
#pragma clang system_header

#include <xspaced/vectors.h>

// clang's own headers have these for its CUDA.
#if defined(__NVCC__) || defined(__HIP__)
__device__ void __syncthreads(), __threadfence(), __threadfence_block(), __threadfence_system(), __trap(), __brkpt();
__device__ int __syncthreads_and(int), __syncthreads_or(int), __syncthreads_count(int);
__device__ long long clock64();
__device__ int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long);
__device__ int __popc(unsigned), __popcll(unsigned long long);
__device__ int __mul24(int, int), __mulhi(int, int), __hadd(int, int), __rhadd(int, int);
__device__ unsigned __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned), __brev(unsigned);
__device__ unsigned __uhadd(unsigned, unsigned), __urhadd(unsigned, unsigned),
    __byte_perm(unsigned, unsigned, unsigned);
__device__ unsigned __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned);
__device__ long long __mul64hi(long long, long long);
__device__ unsigned long long __umul64hi(unsigned long long, unsigned long long), __brevll(unsigned long long);

__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ float __int_as_float(int), __uint_as_float(unsigned);
__device__ long long __double_as_longlong(double);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);

#define XSPACED_ROUNDED(Result, name, ...)                                                                             \
    __device__ Result name##_rn(__VA_ARGS__), name##_rz(__VA_ARGS__), name##_ru(__VA_ARGS__), name##_rd(__VA_ARGS__);
#define XSPACED_CONVERSIONS(name, T)                                                                                   \
    XSPACED_ROUNDED(T, __float2##name, float)                                                                          \
    XSPACED_ROUNDED(T, __double2##name, double)                                                                        \
    XSPACED_ROUNDED(float, __##name##2float, T)                                                                        \
    XSPACED_ROUNDED(double, __##name##2double, T)
XSPACED_CONVERSIONS(int, int)
XSPACED_CONVERSIONS(uint, unsigned)
XSPACED_CONVERSIONS(ll, long long)
XSPACED_CONVERSIONS(ull, unsigned long long)
XSPACED_ROUNDED(float, __double2float, double)
#endif

#ifdef __NVCC__
#define XSPACED_ARITHMETIC(letter, T)                                                                                  \
    XSPACED_ROUNDED(T, __##letter##add, T, T)                                                                          \
    XSPACED_ROUNDED(T, __##letter##sub, T, T)                                                                          \
    XSPACED_ROUNDED(T, __##letter##mul, T, T)                                                                          \
    XSPACED_ROUNDED(T, __##letter##div, T, T)                                                                          \
    XSPACED_ROUNDED(T, __##letter##rcp, T)                                                                             \
    XSPACED_ROUNDED(T, __##letter##sqrt, T)
XSPACED_ARITHMETIC(f, float)
XSPACED_ARITHMETIC(d, double)
XSPACED_ROUNDED(float, __fmaf, float, float, float)
XSPACED_ROUNDED(double, __fma, double, double, double)
__device__ float __saturatef(float), __frsqrt_rn(float), __fdividef(float, float);
// glibc declares these names too, but exports none.
extern "C" {
__device__ float __sinf(float) noexcept, __cosf(float) noexcept, __tanf(float) noexcept, __tanhf(float) noexcept;
__device__ float __expf(float) noexcept, __exp10f(float) noexcept, __powf(float, float) noexcept;
__device__ float __logf(float) noexcept, __log2f(float) noexcept, __log10f(float) noexcept;
__device__ void __sincosf(float, float *, float *) noexcept;
}

#define XSPACED_LANEWISE(name) __device__ unsigned __v##name##2(unsigned, unsigned), __v##name##4(unsigned, unsigned);
// clang-format off
// The user's command may define this name too.
#pragma push_macro("X")
#define X XSPACED_LANEWISE
X(add) X(addss) X(addus) X(sub) X(subss) X(subus) X(absdiffs) X(absdiffu) X(avgs) X(avgu) X(maxs) X(maxu) X(mins)
X(minu) X(sads) X(sadu) X(cmpeq) X(cmpne) X(cmpges) X(cmpgeu) X(cmpgts) X(cmpgtu) X(cmples) X(cmpleu)
X(cmplts) X(cmpltu) X(seteq) X(setne) X(setges) X(setgeu) X(setgts) X(setgtu) X(setles) X(setleu) X(setlts) X(setltu)
#pragma pop_macro("X")
    // clang-format on
    __device__ unsigned __vabs2(unsigned), __vabs4(unsigned), __vneg2(unsigned), __vneg4(unsigned);
__host__ __device__ int min(int, int),
    max(int, int);
__host__ __device__ unsigned umin(unsigned, unsigned), umax(unsigned, unsigned);
__host__ __device__ long long llmin(long long, long long), llmax(long long, long long);
__host__ __device__ unsigned long long ullmin(unsigned long long, unsigned long long);
__host__ __device__ unsigned long long ullmax(unsigned long long, unsigned long long);
#endif

#ifndef __HIP__
// With mixed arguments, the wider or unsigned type wins.
#define XSPACED_EXTREMES(T, Lesser)                                                                                    \
    __host__ __device__ T min(T, T), min(T, Lesser), min(Lesser, T), max(T, T), max(T, Lesser), max(Lesser, T);
XSPACED_EXTREMES(unsigned, int)
XSPACED_EXTREMES(unsigned long, long)
XSPACED_EXTREMES(unsigned long long, long long)
XSPACED_EXTREMES(double, float)
__host__ __device__ long min(long, long), max(long, long);
__host__ __device__ long long min(long long, long long), max(long long, long long);
__host__ __device__ float min(float, float), max(float, float);

typedef unsigned __xspaced_lane_mask;
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
__device__ void __nanosleep(unsigned);
#endif
__device__ unsigned __isGlobal(const void *), __isShared(const void *), __isConstant(const void *), __isLocal(const void *);
__device__ int __uni_sync(unsigned mask, int), __dp2a_lo(int, int, int), __dp2a_hi(int, int, int);
__device__ size_t __cvta_generic_to_shared(const void *), __cvta_generic_to_global(const void *);
__device__ int __dp4a(int, int, int), __dp4a(char4, char4, int);
__device__ unsigned __dp4a(unsigned, unsigned, unsigned), __dp4a(uchar4, uchar4, unsigned);
#else
typedef unsigned long long __xspaced_lane_mask;
__device__ int __all(int), __any(int);
__device__ unsigned long long __ballot(int);
__device__ unsigned __lane_id(), __bitextract_u32(unsigned, unsigned, unsigned);
__device__ unsigned __bitinsert_u32(unsigned, unsigned, unsigned, unsigned);
__device__ long long wall_clock64();
#endif

__device__ void __syncwarp(__xspaced_lane_mask = -1);
__device__ __xspaced_lane_mask __activemask(), __ballot_sync(__xspaced_lane_mask, int);
__device__ int __all_sync(__xspaced_lane_mask, int), __any_sync(__xspaced_lane_mask, int);
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned), __funnelshift_r(unsigned, unsigned, unsigned);
__device__ unsigned __funnelshift_lc(unsigned, unsigned, unsigned), __funnelshift_rc(unsigned, unsigned, unsigned);
__device__ unsigned __fns(unsigned, unsigned, int);

#ifdef __HIP__
#define XSPACED_SHUFFLE(T, name, Lane)                                                                                 \
    __device__ T name(T, Lane, int width = 64), name##_sync(__xspaced_lane_mask, T, Lane, int width = 64);
#else
#define XSPACED_SHUFFLE(T, name, Lane) __device__ T name##_sync(unsigned mask, T, Lane, int width = 32);
#endif
#define XSPACED_SHUFFLES(T)                                                                                            \
    XSPACED_SHUFFLE(T, __shfl, int)                                                                                    \
    XSPACED_SHUFFLE(T, __shfl_up, unsigned)                                                                            \
    XSPACED_SHUFFLE(T, __shfl_down, unsigned)                                                                          \
    XSPACED_SHUFFLE(T, __shfl_xor, int)
#define XSPACED_WARP_FUNCTIONS(T)                                                                                      \
    XSPACED_SHUFFLES(T)                                                                                                \
    __device__ __xspaced_lane_mask __match_any_sync(__xspaced_lane_mask, T);                                           \
    __device__ __xspaced_lane_mask __match_all_sync(__xspaced_lane_mask, T, int *);
XSPACED_WARP_FUNCTIONS(int)
XSPACED_WARP_FUNCTIONS(unsigned)
XSPACED_WARP_FUNCTIONS(long)
XSPACED_WARP_FUNCTIONS(unsigned long)
XSPACED_WARP_FUNCTIONS(long long)
XSPACED_WARP_FUNCTIONS(unsigned long long)
XSPACED_WARP_FUNCTIONS(float)
XSPACED_WARP_FUNCTIONS(double)

#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 800
__device__ int __reduce_add_sync(__xspaced_lane_mask, int);
__device__ unsigned __reduce_add_sync(__xspaced_lane_mask, unsigned);
__device__ int __reduce_min_sync(__xspaced_lane_mask, int);
__device__ unsigned __reduce_min_sync(__xspaced_lane_mask, unsigned);
__device__ int __reduce_max_sync(__xspaced_lane_mask, int);
__device__ unsigned __reduce_max_sync(__xspaced_lane_mask, unsigned);
__device__ int __reduce_and_sync(__xspaced_lane_mask, int);
__device__ unsigned __reduce_and_sync(__xspaced_lane_mask, unsigned);
__device__ int __reduce_or_sync(__xspaced_lane_mask, int);
__device__ unsigned __reduce_or_sync(__xspaced_lane_mask, unsigned);
__device__ int __reduce_xor_sync(__xspaced_lane_mask, int);
__device__ unsigned __reduce_xor_sync(__xspaced_lane_mask, unsigned);
#endif

#define XSPACED_LOAD(name) template <class T> __device__ T name(const T *);
#define XSPACED_STORE(name) template <class T, class U> __device__ void name(T *, U);
XSPACED_LOAD(__ldg)
XSPACED_LOAD(__ldca)
XSPACED_LOAD(__ldcg)
XSPACED_LOAD(__ldcs)
XSPACED_LOAD(__ldcv)
XSPACED_LOAD(__ldlu)
XSPACED_STORE(__stcg)
XSPACED_STORE(__stcs)
XSPACED_STORE(__stwb)
XSPACED_STORE(__stwt)

// Only the overloads that the toolkits have, since programs define the others themselves.
#define XSPACED_ATOMIC(T, name, ...)                                                                                   \
    __device__ T atomic##name(T *, T, ##__VA_ARGS__), atomic##name##_block(T *, T, ##__VA_ARGS__),                     \
        atomic##name##_system(T *, T, ##__VA_ARGS__);
#define XSPACED_FLOATING_ATOMICS(T) XSPACED_ATOMIC(T, Add) XSPACED_ATOMIC(T, Exch)
#define XSPACED_ORDERING_ATOMICS(T) XSPACED_ATOMIC(T, Min) XSPACED_ATOMIC(T, Max)
#define XSPACED_INTEGER_ATOMICS(T)                                                                                     \
    XSPACED_FLOATING_ATOMICS(T)                                                                                        \
    XSPACED_ORDERING_ATOMICS(T)                                                                                        \
    XSPACED_ATOMIC(T, And) XSPACED_ATOMIC(T, Or) XSPACED_ATOMIC(T, Xor) XSPACED_ATOMIC(T, CAS, T)
XSPACED_INTEGER_ATOMICS(int)
XSPACED_INTEGER_ATOMICS(unsigned)
XSPACED_INTEGER_ATOMICS(unsigned long long)
XSPACED_ORDERING_ATOMICS(long long)
XSPACED_FLOATING_ATOMICS(float)
XSPACED_ATOMIC(double, Add)
XSPACED_ATOMIC(int, Sub)
XSPACED_ATOMIC(unsigned, Sub)
XSPACED_ATOMIC(unsigned, Inc)
XSPACED_ATOMIC(unsigned, Dec)
#ifdef __HIP__
XSPACED_INTEGER_ATOMICS(unsigned long)
XSPACED_ORDERING_ATOMICS(float)
XSPACED_ORDERING_ATOMICS(double)
__device__ float unsafeAtomicAdd(float *, float);
__device__ double unsafeAtomicAdd(double *, double);
#else
XSPACED_ATOMIC(unsigned short, CAS, unsigned short)
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 900
/* With bodies, as the toolkit's have, so that a project's own definition clashes. */
__device__ inline float2 atomicAdd(float2 *address, float2) { return *address; }
__device__ inline float4 atomicAdd(float4 *address, float4) { return *address; }
#endif
#endif
