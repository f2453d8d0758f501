// build: nvcc -std=c++17
// about: A device variable in an inline namespace has the name of one outside it.
__device__ int level;
inline namespace v2 { __device__ int level; }  // gap: missed error
