// build: nvcc -std=c++17
// about: The host reads a __constant__ variable.
namespace physics { __constant__ float gravity = 9.81f; }
float weight(float mass) {
  return mass * physics::gravity;  // expect: warning device-variable-in-host-code
}
