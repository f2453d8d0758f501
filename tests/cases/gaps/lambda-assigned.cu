// build: nvcc -std=c++20 --extended-lambda
// about: The host's wrapper of a host-device lambda cannot be assigned.
void prepare() { auto first = [] __host__ __device__ {}; auto second = first; second = first; }  // gap: missed error
