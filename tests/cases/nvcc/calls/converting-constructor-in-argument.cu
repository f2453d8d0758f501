// build: nvcc -std=c++17
// about: An argument is converted through a host-only constructor.
struct Metres {
  float value;
  Metres(float v) : value(v) {}
};
__device__ float doubled(Metres m) { return 2 * m.value; }
__global__ void stretch(float* x) {
  *x = doubled(*x);  // expect: error host-call-in-device-code
}
