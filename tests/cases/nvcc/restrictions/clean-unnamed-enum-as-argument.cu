// build: nvcc -std=c++17
// about: In the faulty twin, a kernel is instantiated with an unnamed enumeration. Here an enumerator is only its value.
template <int N> __global__ void take() {}
enum { FAST };
void run() { take<FAST><<<1, 1>>>(); }
