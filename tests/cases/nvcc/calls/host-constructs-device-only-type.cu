// build: nvcc -std=c++17
// about: Host code builds an object whose only constructor is a device function.
struct Ray {
  float length;
  __device__ explicit Ray(float l) : length(l) {}
};
float unit_length() {
  Ray ray(1.0f);  // expect: error device-call-in-host-code
  return ray.length;
}
