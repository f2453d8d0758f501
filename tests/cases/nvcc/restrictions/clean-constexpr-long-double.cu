// build: nvcc -std=c++17
// about: In the faulty twin, a kernel reads a constexpr long double. Here it reads a double.
constexpr double tau = 6.28;
__global__ void turn(double *v) { *v *= tau; }
