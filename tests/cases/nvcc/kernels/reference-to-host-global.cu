// build: nvcc -std=c++17
// about: A reference parameter is bound to a global in host memory.
int gain = 9;
__global__ void copy(const int &from, int *to) { *to = from; }  // allow
void start(int *to) { copy<<<1, 1>>>(gain, to); }  // expect: hazard host-reference-argument
