// build: nvcc -std=c++17
// about: An inherited constructor is as host-only as its base's; nvcc blames the last line of the file.
struct Shape {
  int sides;
  explicit Shape(int n) : sides(n) {}
};
struct Polygon : Shape {
  using Shape::Shape;  // allow
};
__global__ void count(int* out) {
  Polygon square(4);  // expect: error host-call-in-device-code
  *out = square.sides;
}  // allow
