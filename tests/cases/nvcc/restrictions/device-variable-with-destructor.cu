// build: nvcc -std=c++17
// about: A device variable's destructor does something.
struct Pool { int used; __device__ ~Pool() { used = 0; } };
__device__ Pool pool;  // expect: error invalid-device-initializer
