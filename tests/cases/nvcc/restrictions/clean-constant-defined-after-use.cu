// build: nvcc -std=c++17
// about: In the faulty twin, a host constant gets its value only after the kernel that reads it. Here it gets it before.
extern const int most = 8;
__global__ void cap(int *v) { *v = most; }
