// build: nvcc -std=c++17
// about: The host compiler reads a device constructor's member initializers, where a deduced type is void.
__device__ auto lane() { return threadIdx.x % 32; }
struct Warp {
    unsigned id;
    __device__ Warp() : id(lane()) {} // gap: missed error
};
