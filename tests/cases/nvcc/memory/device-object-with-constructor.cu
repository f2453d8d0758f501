// build: nvcc -std=c++17
// about: A __device__ object has a constructor that does something.
struct Counter {
  int value;
  __device__ Counter() { value = 1; }
};
__device__ Counter counter;  // expect: error invalid-device-initializer
