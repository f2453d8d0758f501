// build: nvcc -std=c++17
// about: In the faulty twin, a kernel is instantiated with an unnamed type. Here the type has a name.
template <class T> __global__ void take(T) {}
struct Limits { int most; } limits;
void run() { take<<<1, 1>>>(limits); }
