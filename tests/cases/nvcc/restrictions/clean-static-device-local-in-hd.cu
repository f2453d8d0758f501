// build: nvcc -std=c++17
// about: In the faulty twin, a host-device function has a static __device__ variable in the host pass too. Here only the device pass has it.
__host__ __device__ int ticket() {
#ifdef __CUDA_ARCH__
    static __device__ int next;
    next++;
#endif
    return 0;
}
