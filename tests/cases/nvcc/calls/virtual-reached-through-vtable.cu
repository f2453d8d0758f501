// build: nvcc -std=c++17
// about: Building an object on the device emits its virtual functions, called or not.
float lookup_albedo();
struct Material {
  __device__ virtual float albedo() const { return lookup_albedo(); }  // expect: error host-call-in-device-code
};
__global__ void build(Material** slot) { *slot = new Material; }  // allow
