// build: nvcc -std=c++17
// about: In the faulty twin, a device variable in an inline namespace has the name of one outside it. Here they have two names.
__device__ int level;
inline namespace v2 { __device__ int depth; }
