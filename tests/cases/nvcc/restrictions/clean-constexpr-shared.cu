// build: nvcc -std=c++17
// about: In the faulty twin, a __shared__ variable is constexpr. Here it is in no memory space.
__global__ void k(int *v) { constexpr int rows = 4; *v = rows; }
