// build: hipcc -std=c++17 --offload-arch=gfx90a
// about: An operator with no attributes is used in a kernel.
#include <hip/hip_runtime.h>
namespace geometry {
struct Vec2 { float x, y; };
inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
}
__global__ void advance(geometry::Vec2* position, const geometry::Vec2* velocity) {
  position[0] = position[0] + velocity[0];  // expect: error host-call-in-device-code
}
