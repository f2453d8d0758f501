// build: nvcc -std=c++17
// about: Host code calls one of nvcc's atomic builtins.
int take(int *v) { return __nv_atomic_fetch_add(v, 1, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE); }  // expect: error device-call-in-host-code
