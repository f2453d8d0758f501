// build: nvcc -std=c++17
// about: A kernel calls GCC's atomic builtins, which nvcc has only for the host.
__global__ void take(int *v) { *v = __atomic_load_n(v, __ATOMIC_RELAXED); }  // expect: error host-call-in-device-code
__global__ void add(int *v) { __sync_fetch_and_add(v, 1); }  // expect: error host-call-in-device-code
__global__ void ask(bool *v) { *v = __atomic_always_lock_free(4, 0); }
