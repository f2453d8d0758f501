// build: nvcc -std=c++17
// about: Each element of a local array needs the host-only constructor.
struct Bin {
  int count;
  Bin() : count(0) {}
};
__global__ void histogram(int* out) {
  Bin bins[8];  // expect: error host-call-in-device-code
  *out = bins[threadIdx.x].count;
}
