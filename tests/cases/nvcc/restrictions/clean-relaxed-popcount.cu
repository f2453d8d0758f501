// build: nvcc -std=c++20 --expt-relaxed-constexpr
// about: In the faulty twin, std::popcount of 64 bits calls a builtin that nvcc has only for the host. Here the device's intrinsic counts them.
__global__ void count(unsigned long *v) { *v = __popcll(*v); }
