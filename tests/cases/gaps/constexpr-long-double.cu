// build: nvcc -std=c++17
// about: A kernel reads a constexpr long double.
constexpr long double tau = 6.28;  // gap: missed warning
__global__ void turn(double *v) { *v *= tau; }
