// build: nvcc -std=c++17
// about: A static data member is a host variable.
struct Settings { static float exposure; };
float Settings::exposure = 1;
__global__ void expose(float* v) {
  *v *= Settings::exposure;  // expect: error host-variable-in-device-code
}
