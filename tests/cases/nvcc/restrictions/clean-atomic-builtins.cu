// build: nvcc -std=c++17
// about: In the faulty twin, a kernel calls GCC's atomic builtins, which nvcc has only for the host. Here the host calls them, and the kernel only one that is a constant.
void take(int *v) { *v = __atomic_load_n(v, __ATOMIC_RELAXED); }
void add(int *v) { __sync_fetch_and_add(v, 1); }
__global__ void ask(bool *v) { *v = __atomic_always_lock_free(4, 0); }
