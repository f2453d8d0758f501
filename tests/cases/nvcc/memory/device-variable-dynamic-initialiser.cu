// build: nvcc -std=c++17
// about: A __device__ variable is initialised by a call.
int pick_seed();
__device__ int seed = pick_seed();  // expect: error invalid-device-initializer
