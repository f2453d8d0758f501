// build: nvcc -std=c++17
// about: Each instantiation of a device variable template needs a constant initializer.
struct Seed { int value; __device__ Seed() : value(1) {} };
template <class T> __device__ T initial = T(); // expect: error invalid-device-initializer
__global__ void read(int *v) { *v = initial<int> + initial<Seed>.value; }
