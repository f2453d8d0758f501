// build: nvcc -std=c++17
// about: A kernel is instantiated with an unnamed type.
template <class T> __global__ void take(T) {}
struct { int most; } limits;
void run() { take<<<1, 1>>>(limits); }  // expect: error invalid-kernel-template-argument
