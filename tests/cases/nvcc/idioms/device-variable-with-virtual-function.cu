// build: nvcc -std=c++17
// about: An object with a virtual function and a member without an initializer needs code to set it up, so it cannot be a __device__ variable.

struct Spring {
  float stiffness;
  __device__ virtual float force(float stretch) const { return stiffness * stretch; }
};

__device__ Spring spring; // expect: error invalid-device-initializer

__global__ void pull(float *stretch) { *stretch = spring.force(*stretch); }
