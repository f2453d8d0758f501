// build: nvcc -std=c++17
// about: In the faulty twin, a device variable's destructor does something. Here it is empty.
struct Pool { int used; __device__ ~Pool() {} };
__device__ Pool pool;
