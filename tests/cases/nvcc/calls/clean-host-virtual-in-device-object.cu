// build: nvcc -std=c++17
// about: A class built on the device may have virtual functions for the host alone.
struct Material {
  virtual const char* name() const;
  __device__ virtual float albedo() const { return 0.5f; }
};
__global__ void shade(float* out) {
  Material material;
  *out = material.albedo();
}
