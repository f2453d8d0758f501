// build: nvcc -std=c++17 -arch=sm_75
// about: The device pass does not parse a template that nothing instantiates.
template <class Mesh> __host__ __device__ float height(const Mesh &mesh) {
#ifdef __CUDA_ARCH__
    Unknown scale = mesh.at(level);
#endif
    return 0;
}
template <class T> struct Warp {
    __device__ int lane() { return threadIdx.x; }
    __device__ unsigned sum(unsigned v) { return __reduce_add_sync(~0u, v); }
};
__global__ void number(int *out) { *out = Warp<int>().lane(); }
