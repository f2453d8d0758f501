// build: nvcc -std=c++17
// about: nvcc takes a constructor with a parameter for code that must run, even if its body is empty.

struct Tag {
  int id;
  __device__ Tag() {}
  __device__ Tag(int) {}
};

__device__ Tag tag(3); // expect: error invalid-device-initializer

__global__ void read(int *out) { *out = tag.id; }
