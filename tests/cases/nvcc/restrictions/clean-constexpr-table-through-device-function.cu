// build: nvcc -std=c++17
// about: In the faulty twin, a constexpr device function reads a host table with an index that is known only at run time. Here the call is a constant.
constexpr int primes[] = {2, 3, 5};
constexpr __device__ int prime(int i) { return primes[i]; }
__global__ void pick(int *v) { *v = prime(2); }
