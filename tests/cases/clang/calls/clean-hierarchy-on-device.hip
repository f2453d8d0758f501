// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: A hierarchy that is built and used on the device.
#include <hip/hip_runtime.h>
struct Shape {
  __device__ virtual float area() const = 0;
};
struct Square final : Shape {
  float side;
  __device__ explicit Square(float s) : side(s) {}
  __device__ float area() const override { return side * side; }
};
__device__ float doubled(const Shape& shape) { return 2 * shape.area(); }
__global__ void measure(float* out) { *out = doubled(Square(*out)); }
