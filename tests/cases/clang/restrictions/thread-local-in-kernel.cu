// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: A kernel uses a thread_local variable.
thread_local int calls;
__global__ void count(int *v) { *v = ++calls; }  // expect: error host-variable-in-device-code
