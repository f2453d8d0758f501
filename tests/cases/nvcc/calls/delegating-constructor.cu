// build: nvcc -std=c++17
// about: A device constructor delegates to a host-only one.
struct Window {
  int width, height;
  Window(int w, int h) : width(w), height(h) {}
  __device__ explicit Window(int side) : Window(side, side) {}  // expect: error host-call-in-device-code
};
__global__ void area(int* out) { *out = Window(4).width; }  // allow
