// Makes libclang read CUDA as nvcc does. The flags that go with it are in analysis/frontend/arguments.c.
#ifndef XSPACED_NVCC_PRELUDE
#define XSPACED_NVCC_PRELUDE
#pragma clang system_header

// Libraries must take their nvcc branches, not their clang CUDA ones.
#undef __CUDA__
#undef __NVPTX__
#undef __CLANG_RDC__
#define __NV_NO_HOST_COMPILER_CHECK 1

// Specifiers become annotations, so that they take no part in overload resolution.
#ifdef XSPACED_STAND_IN
#define __host__ __attribute__((annotate("host")))
#define __device__ __attribute__((annotate("device")))
#define __shared__ __attribute__((annotate("shared")))
#define __constant__ __attribute__((annotate("constant")))
#define __managed__ __attribute__((annotate("managed")))
#define __grid_constant__ __attribute__((annotate("grid_constant")))
#else
#define __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#include <crt/host_defines.h>
#undef __CUDA_INCLUDE_COMPILER_INTERNAL_HEADERS__
#undef __annotate__
#define __annotate__(a) __attribute__((annotate(#a)))
// CUDA 12's macro breaks __attribute__((__noinline__)). To clang the word is a keyword that serves in both places.
#undef __noinline__
#endif
// Their arguments change no verdict, but only a kernel may have them.
#undef __launch_bounds__
#define __launch_bounds__(...) __attribute__((annotate("kernel_only"), annotate("launch_bounds")))
#undef __maxnreg__
#define __maxnreg__(...) __attribute__((annotate("kernel_only"), annotate("maxnreg")))
#undef __cluster_dims__
#define __cluster_dims__(...) __attribute__((annotate("kernel_only"), annotate("cluster_dims")))

// <<<>>> needs the real attribute; the annotation survives where clang rejects that one.
#undef __global__
#define __global__ __attribute__((global, annotate("global")))

// nvcc's builtins.
#include "closure_traits.h"
__device__ unsigned __match32_any_sync(unsigned, unsigned), __match64_any_sync(unsigned, unsigned long long);
__device__ unsigned __match32_all_sync(unsigned, unsigned, int *), __match64_all_sync(unsigned, unsigned long long, int *);
template <class... Arguments> __device__ void __nv_tex_surf_handler(const char *, Arguments...);

#define XSPACED_ATOMIC(result, name) template <class T, class... Rest> __device__ result __nv_atomic_##name(T *, Rest...);
#define XSPACED_ATOMIC_UPDATE(name) XSPACED_ATOMIC(T, fetch_##name) XSPACED_ATOMIC(void, name)
XSPACED_ATOMIC_UPDATE(add) XSPACED_ATOMIC_UPDATE(sub) XSPACED_ATOMIC_UPDATE(and) XSPACED_ATOMIC_UPDATE(or)
XSPACED_ATOMIC_UPDATE(xor) XSPACED_ATOMIC_UPDATE(min) XSPACED_ATOMIC_UPDATE(max)
XSPACED_ATOMIC(T, load_n) XSPACED_ATOMIC(void, load) XSPACED_ATOMIC(void, store_n) XSPACED_ATOMIC(void, store)
XSPACED_ATOMIC(T, exchange_n) XSPACED_ATOMIC(void, exchange)
XSPACED_ATOMIC(bool, compare_exchange_n) XSPACED_ATOMIC(bool, compare_exchange)
__device__ void __nv_atomic_thread_fence(int, int = 0);
#ifdef XSPACED_STAND_IN
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };
#endif

// For a static member that is named through a reference: see analysis/frontend/amendments.c.
template <class T> struct __xspaced_class { typedef T type; };
template <class T> struct __xspaced_class<T &> : __xspaced_class<T> {};
template <class T> struct __xspaced_class<T &&> : __xspaced_class<T> {};
template <class T> struct __xspaced_class<T *> : __xspaced_class<T> {};

// The toolkit redeclares std::sqrt(float) and its kin without the constexpr that libstdc++ gives them. clang would take
// those declarations for invalid, and then fail to instantiate any template that calls one. So each becomes an overload
// that no call can choose, and only lends its specifiers to the real one. __NV_NOEXCEPT is defined around just these.
#ifndef XSPACED_STAND_IN
#define XSPACED_PASTE(left, right) left##right
#define XSPACED_BUILTIN(state) XSPACED_PASTE(XSPACED_BUILTIN_, state)
#define XSPACED_BUILTIN___NV_NOEXCEPT
#define XSPACED_BUILTIN_noexcept __attribute__((enable_if(false, "")))
#undef __cudart_builtin__
#define __cudart_builtin__ XSPACED_BUILTIN(__NV_NOEXCEPT)
#endif

// clang drops annotations on a redeclaration that follows the definition, unless the definition has one too.
#pragma clang attribute push(__attribute__((annotate("seen"))), apply_to = function)
#include <cuda_runtime.h>
#pragma clang attribute pop

#endif
