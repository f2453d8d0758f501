// build: nvcc -std=c++17
// about: In the faulty twin, a kernel declares an array of no elements. Here it has one.
__global__ void pad(int *v) { int spare[1]; *v = sizeof spare; spare[*v] = 0; }
