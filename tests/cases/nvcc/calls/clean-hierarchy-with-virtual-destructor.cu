// build: nvcc -std=c++17
// about: A hierarchy that is built, used and deleted on the device.
struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual float area() const = 0;
};
struct Square final : Shape {
  float side;
  __device__ explicit Square(float s) : side(s) {}
  __device__ float area() const override { return side * side; }
};
__global__ void build(Shape** slot) { *slot = new Square(2); }
__global__ void measure(Shape** slot, float* out) {
  *out = (*slot)->area() + static_cast<Square*>(*slot)->side;
  delete *slot;
}
void run(Shape** slot, float* out) {
  build<<<1, 1>>>(slot);
  measure<<<1, 1>>>(slot, out);
}
