// build: nvcc -std=c++17
// about: In the faulty twin, host code calls one of nvcc's atomic builtins. Here device code does.
__device__ int take(int *v) { return __nv_atomic_fetch_add(v, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE); }
