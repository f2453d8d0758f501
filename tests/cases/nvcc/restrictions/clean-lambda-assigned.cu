// build: nvcc -std=c++20 --extended-lambda
// about: In the faulty twin, the host's wrapper of a host-device lambda cannot be assigned. Here it is copied.
void prepare() { auto first = [] __host__ __device__ {}; auto second = first; }
