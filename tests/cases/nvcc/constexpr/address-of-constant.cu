// build: nvcc -std=c++17
// about: Taking a constant's address needs the object.
constexpr float gravity = 9.81f;
__device__ float first(const float* values) { return values[0]; }
__global__ void fall(float* v) {
  *v += first(&gravity);  // expect: error host-variable-in-device-code
}
