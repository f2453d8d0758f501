// build: nvcc -std=c++17
// about: A kernel is instantiated with an unnamed enumeration.
template <class T> __global__ void take(T) {}
enum { FAST };
void run() { take<<<1, 1>>>(FAST); }  // expect: error invalid-kernel-template-argument
