// build: nvcc -std=c++17
// about: In the faulty twin, a kernel's parameter has no bytes. Here it has some.
struct Extra { int words[1]; };
__global__ void pad(Extra extra) {}
