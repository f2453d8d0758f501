// build: nvcc -std=c++17
// about: An operator found by argument-dependent lookup has no annotation.
namespace geometry {
struct Vec2 { float x, y; };
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
}
__global__ void advance(geometry::Vec2* position, const geometry::Vec2* velocity) {
  position[0] = position[0] + velocity[0];  // expect: error host-call-in-device-code
}
