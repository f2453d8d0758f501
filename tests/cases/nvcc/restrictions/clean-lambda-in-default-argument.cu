// build: nvcc -std=c++17
// about: A lambda in a device function's default argument is used on the device, though the guide makes it host code.
__device__ int pick(int (*choose)() = [] { return 4; }) { return choose(); }
__global__ void use(int *v) { *v = pick(); }
