// build: nvcc -std=c++17
// about: A kernel makes a virtual call to a host-only method.
struct Material {
  virtual float albedo() const = 0;
};
__global__ void shade(Material** materials, float* out) {
  *out = materials[0]->albedo();  // expect: error host-call-in-device-code
}
