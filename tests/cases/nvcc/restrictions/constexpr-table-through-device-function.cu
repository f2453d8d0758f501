// build: nvcc -std=c++17
// about: A constexpr device function reads a host table with an index that is known only at run time.
constexpr int primes[] = {2, 3, 5};
constexpr __device__ int prime(int i) { return primes[i]; }  // expect: error host-variable-in-device-code
__global__ void pick(int *v) { *v = prime(*v); }
