// build: nvcc -std=c++17
// about: In the faulty twin, a device variable is thread_local. Here it is not.
__device__ int scratch;
