// build: nvcc -std=c++17
// about: In the faulty twin, a kernel is defined in a friend declaration. Here it is only declared there.
struct Grid { friend __global__ void clear(Grid *); };
