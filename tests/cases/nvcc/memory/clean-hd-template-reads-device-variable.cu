// build: nvcc -std=c++17
// about: A host-device template that only kernels use may read a device variable.
__constant__ float gravity;
template <class T> __host__ __device__ T weight(T mass) { return mass * gravity; }
__global__ void weigh(float* v) { *v = weight(*v); }
