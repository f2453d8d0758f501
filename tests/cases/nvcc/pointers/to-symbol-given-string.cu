// build: nvcc -std=c++17
// about: cudaMemcpyToSymbol is given the variable's name as a string, which has not worked since CUDA 5.
__constant__ float taps[2];
__global__ void read_tap(float* out) { *out = taps[1]; }

int main() {
  const float loaded[2] = {0.25f, 0.75f};
  return cudaMemcpyToSymbol("taps", loaded, sizeof loaded) != cudaSuccess; // expect: hazard wrong-side-argument
}
