// build: nvcc -std=c++17
// about: In the faulty twin, a managed variable's address is a template argument. Here a device variable's is.
__device__ int hits;
template <int *Counter> struct Tally {};
Tally<&hits> tally;
