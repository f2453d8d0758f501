// build: nvcc -std=c++17
// about: In the faulty twin, a kernel's name has a letter outside ASCII. Here it has none.
__global__ void smooth(int *v) { *v = 0; }
