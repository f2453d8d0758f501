// build: clang++ -x cuda -std=c++17 --cuda-gpu-arch=sm_80
// about: In the faulty twin, a kernel uses a thread_local variable. Here it uses a device variable.
__device__ int calls;
__global__ void count(int *v) { *v = ++calls; }
