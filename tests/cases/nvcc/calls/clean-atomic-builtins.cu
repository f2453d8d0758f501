// build: nvcc -std=c++17
// about: nvcc's own atomic builtins need no header.
__global__ void count(int *n) { __nv_atomic_add(n, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE); }
