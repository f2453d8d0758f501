// build: nvcc -std=c++17
// about: Device functions that macros write may name a device function whose return type is deduced.
__device__ auto lane(int n) { return n; }
#define DEFINE_READER(name) __device__ int name() { enum { bytes = sizeof(lane(1)) }; return lane(bytes); }
DEFINE_READER(first)
#define DEFINE_KERNEL(name, ...) __global__ void name(int *v) { struct Local { decltype(lane(1)) n; }; __VA_ARGS__; }
DEFINE_KERNEL(second, *v = lane(sizeof(Local)); using Lane = decltype(lane(1)); *v += Lane())
#define KERNEL(name) __global__ void name(int *v)
KERNEL(third) { *v = lane(1); }
