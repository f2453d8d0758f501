// build: nvcc -std=c++17
// about: A host-device function has a static __device__ variable in the host pass too.
__host__ __device__ int ticket() {
    static __device__ int next;  // expect: error invalid-memory-space
    return 0;
}
